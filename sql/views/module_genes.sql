-- One row: a gene of a module. score says how well it fits, where the miner grades its members.
CREATE OR REPLACE VIEW module_genes AS
SELECT module_id, gene, gene_id, coalesce(symbol, gene_id) AS symbol, score, support, sign, lag
FROM _base.member_genes
LEFT JOIN _base.symbols USING (gene_id);
