-- One row: a latest module and a network in which a regulator has targets in it; where it leads first.
-- gene_name: the regulator's id, symbol or alias.
CREATE OR REPLACE MACRO modules_regulated_by(gene_name) AS TABLE
SELECT
    module_id, dataset, miner, modules.rank, n_genes, network, regulators.rank AS regulator_rank, hits,
    regulators.p_adjusted, regulators.log10_p_adjusted
FROM regulators JOIN latest_modules AS modules USING (module_id)
WHERE regulator IN (FROM gene_ids([gene_name]))
ORDER BY regulator_rank, regulators.log10_p, module_id, network;
