-- One row: one of the best regulators of a list of genes. $genes: a list. $network, $dataset: names. $limit.
SELECT symbol, regulator, network, rank, hits, n_targets, log10_p_adjusted
FROM rank_regulators($genes, $network, dataset := $dataset)
ORDER BY rank
LIMIT $limit;
