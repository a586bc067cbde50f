-- One row: another latest module, of any data set, that shares genes with this one; the most alike first.
-- module: a module's id.
CREATE OR REPLACE MACRO similar_modules(module) AS TABLE
WITH own_genes AS MATERIALIZED (SELECT DISTINCT gene_id FROM module_genes WHERE module_id = module)
SELECT * FROM _base.modules_sharing('own_genes') WHERE module_id <> module ORDER BY jaccard DESC, module_id;
