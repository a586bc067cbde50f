-- One row: another latest module, of any data set, that shares genes with this one; the most alike first.
-- Only genes that both studies measured count. module: a module's id.
CREATE OR REPLACE MACRO similar_modules(module) AS TABLE
WITH own_genes AS MATERIALIZED (SELECT DISTINCT gene_id FROM module_genes WHERE module_id = module)
SELECT *
FROM _base.modules_sharing('own_genes', (SELECT input_id FROM _base.placings WHERE module_id = module))
WHERE module_id <> module;
