-- One row: a module of the given runs and one of its genes, each gene id once. run_ids: a list.
CREATE OR REPLACE MACRO _base.run_sets(run_ids) AS TABLE
SELECT DISTINCT module_id, gene_id
FROM _base.modules
JOIN _base.member_genes USING (module_id)
WHERE run_id IN (SELECT unnest(run_ids));
