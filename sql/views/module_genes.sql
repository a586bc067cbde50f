-- One row: a gene of a module. score says how well it fits, where the miner grades its members.
CREATE OR REPLACE VIEW module_genes AS
SELECT members.module_id, members.gene, gene_names.gene_id, gene_names.symbol, members.score
FROM _base.members AS members
JOIN gene_names ON gene_names.name = members.gene;
