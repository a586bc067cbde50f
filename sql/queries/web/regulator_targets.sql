-- One row: a target of one regulator in one network. $gene_id: the regulator.
SELECT coalesce(symbol, target) AS symbol, target AS gene_id, network, weight, sign
FROM regulations LEFT JOIN _base.symbols AS symbols ON symbols.gene_id = target
WHERE regulator = $gene_id
ORDER BY network, 1;
