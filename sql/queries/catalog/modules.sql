-- One row: a module of the chosen runs, with what its genes do and what regulates them, best first.
-- $run_ids: a list. $by_terms: sort by the number of highly significant terms instead.
WITH chosen AS MATERIALIZED (SELECT * FROM modules WHERE run_id IN (SELECT unnest($run_ids))),
significant AS (
    -- The Regulatory Snapshots paper's "highly significant": Bonferroni below 0.01.
    SELECT module_id, count(*) AS n_terms
    FROM _base.enrichment SEMI JOIN chosen USING (module_id)
    WHERE exp(log_p) * n_terms < 0.01
    GROUP BY ALL
),
labels AS (SELECT module_id, list(name ORDER BY place) AS functions FROM functions_of($run_ids) GROUP BY ALL),
coverage AS (
    SELECT module_id, 2 * count(*) FILTER (gene_id IN (SELECT gene_id FROM _base.gene_terms)) < count(*) AS is_unannotated
    FROM _base.run_sets($run_ids)
    WHERE EXISTS (FROM _base.gene_terms)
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
        WHERE p_adjusted <= _base.significant()
        GROUP BY ALL
    )
    GROUP BY ALL
)
SELECT
    chosen.*,
    stored.conditions,
    datasets.time_unit,
    coalesce(significant.n_terms, 0) AS n_terms,
    labels.functions[1] AS function,
    coalesce(labels.functions, []) AS functions,
    coverage.is_unannotated,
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
LEFT JOIN significant USING (module_id)
LEFT JOIN labels USING (module_id)
LEFT JOIN coverage USING (module_id)
LEFT JOIN drivers USING (module_id)
ORDER BY
    CASE WHEN $by_terms THEN coalesce(significant.n_terms, 0) END DESC,
    family_rank, module_id <> family_id, is_folded, grouped.jaccard DESC, module_id;
