-- One row: a latest module, of any data set, that has some of these genes; the most alike first.
-- Only those of them that the module's study measured count. genes: a list of names, in any spelling.
CREATE OR REPLACE MACRO modules_like(genes) AS TABLE
WITH listed_genes AS MATERIALIZED (SELECT * FROM gene_ids(genes))
SELECT * FROM _base.modules_sharing('listed_genes', NULL);
