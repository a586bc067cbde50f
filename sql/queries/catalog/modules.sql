-- One row: a module of the chosen runs, with what its genes do and what regulates them, best first.
-- $run_ids: a list. $by_terms: sort by the number of highly significant terms instead.
WITH chosen AS MATERIALIZED (SELECT * FROM modules WHERE run_id IN (SELECT unnest($run_ids))),
functions AS (
    SELECT
        module_id,
        -- The Regulatory Snapshots paper's "highly significant": Bonferroni below 0.01.
        count(*) FILTER (p_value * n_terms < 0.01) AS n_terms,
        -- A process says more about a response than a location or an activity does.
        first(name ORDER BY namespace IN ('cellular_component', 'molecular_function'), log10_p, term)
            FILTER (p_adjusted <= 0.05) AS function
    FROM enrichment SEMI JOIN chosen USING (module_id)
    GROUP BY ALL
),
grouped AS (
    SELECT
        module_id, family_id, family_rank, jaccard, is_folded,
        list(module_id) OVER (
            PARTITION BY family_id ORDER BY is_folded, jaccard DESC, module_id
            ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING EXCLUDE CURRENT ROW
        ) AS relatives
    FROM families_of($run_ids)
),
drivers AS (
    SELECT module_id, array_to_string(list(symbol ORDER BY rank, log10_p, symbol)[:3], ', ') AS regulators
    FROM (
        SELECT module_id, symbol, min(rank) AS rank, min(log10_p) AS log10_p
        FROM regulators SEMI JOIN chosen USING (module_id)
        WHERE p_adjusted <= 0.05
        GROUP BY ALL
    )
    GROUP BY ALL
)
SELECT
    chosen.*,
    stored.conditions,
    datasets.time_unit,
    coalesce(functions.n_terms, 0) AS n_terms,
    functions.function,
    drivers.regulators,
    grouped.family_id,
    grouped.family_rank,
    grouped.is_folded,
    coalesce(grouped.relatives, []) AS relatives
FROM chosen
JOIN _base.modules AS stored USING (module_id)
JOIN _base.runs AS runs ON runs.run_id = chosen.run_id
JOIN _base.datasets AS datasets USING (input_id)
JOIN grouped USING (module_id)
LEFT JOIN functions USING (module_id)
LEFT JOIN drivers USING (module_id)
ORDER BY
    CASE WHEN $by_terms THEN coalesce(functions.n_terms, 0) END DESC,
    family_rank, module_id <> family_id, is_folded, grouped.jaccard DESC, module_id;
