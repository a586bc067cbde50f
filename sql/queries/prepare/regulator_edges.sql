-- One row: a regulator of one network, in index order, with the regulators among its targets.
-- $input_id: the network.
WITH edges AS (SELECT * FROM _base.edges WHERE input_id = $input_id),
regulators AS (SELECT DISTINCT regulator AS target, regulator_index AS target_index FROM edges)
SELECT
    regulator_index,
    regulator,
    coalesce(symbols.symbol, regulator) AS symbol,
    coalesce(list(target_index ORDER BY target_index) FILTER (target_index IS NOT NULL), []) AS targets,
    coalesce(list(share ORDER BY target_index) FILTER (target_index IS NOT NULL), []) AS shares
FROM edges LEFT JOIN regulators USING (target)
LEFT JOIN _base.symbols AS symbols ON symbols.gene_id = regulator
GROUP BY ALL
ORDER BY regulator_index;
