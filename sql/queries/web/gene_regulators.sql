-- One row: a regulator of one gene in one network. $gene_id.
SELECT coalesce(symbol, regulator) AS symbol, regulator, network, weight, sign
FROM regulations LEFT JOIN _base.symbols ON gene_id = regulator
WHERE target = $gene_id
ORDER BY network, 1;
