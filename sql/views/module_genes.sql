-- One row: a gene of a module. score says how well it fits, where the miner grades its members.
CREATE OR REPLACE VIEW module_genes AS
SELECT module_id, gene, gene_id, symbol, score, support, sign, lag
FROM _base.members AS members
JOIN gene_names ON gene_names.name = members.gene;
