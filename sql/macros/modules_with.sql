-- One row: a latest module that holds a gene, with that gene as its data set spells it.
-- gene_name: its id, symbol or alias.
CREATE OR REPLACE MACRO modules_with(gene_name) AS TABLE
SELECT module_id, dataset, miner, rank, n_genes, gene, score
FROM _base.member_genes JOIN latest_modules USING (module_id)
WHERE gene_id IN (FROM gene_ids([gene_name]))
ORDER BY dataset, miner, rank, gene;
