-- One row: a gene, with its other names and the number of genes that it regulates. $gene_id.
SELECT
    $gene_id AS gene_id,
    coalesce((SELECT symbol FROM _base.symbols WHERE gene_id = $gene_id), $gene_id) AS symbol,
    (SELECT list(DISTINCT name ORDER BY name) FROM _base.lexicon WHERE gene_id = $gene_id) AS names,
    (SELECT count(DISTINCT target) FROM regulations WHERE regulator = $gene_id) AS n_targets;
