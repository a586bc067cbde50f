-- One row: a gene set and a regulator with a direct target in it, with Fisher's test and its rank by that test.
-- sets: the name of a table with module_id and gene_id, each pair once.
-- network_id: the network. dataset_id: a data set that narrows the background, or null.
CREATE OR REPLACE MACRO _base.test_regulators(sets, network_id, dataset_id) AS TABLE
WITH network AS NOT MATERIALIZED (
    SELECT regulator_index, regulator, target FROM _base.edges WHERE input_id = network_id
),
background AS MATERIALIZED (
    SELECT gene_id
    FROM (SELECT target AS gene_id FROM network UNION SELECT regulator FROM network)
    WHERE dataset_id IS NULL
        OR gene_id IN (SELECT gene_id FROM _base.dataset_genes WHERE input_id = dataset_id)
),
targets AS MATERIALIZED (SELECT regulator_index, gene_id FROM network JOIN background ON gene_id = target),
regulons AS MATERIALIZED (SELECT regulator_index, count(*)::INTEGER AS marked FROM targets GROUP BY ALL),
set_sizes AS (
    SELECT module_id, count(*)::INTEGER AS drawn
    FROM query_table(sets) SEMI JOIN background USING (gene_id)
    GROUP BY ALL
),
counts AS MATERIALIZED (
    SELECT module_id, regulator_index, hits, drawn, marked
    FROM (
        SELECT module_id, regulator_index, count(*)::INTEGER AS hits
        FROM query_table(sets) JOIN targets USING (gene_id)
        GROUP BY ALL
    )
    JOIN regulons USING (regulator_index)
    JOIN set_sizes USING (module_id)
),
-- The same counts have the same p-value, so each case is worked out once.
regulator_cases AS (
    SELECT *, (SELECT count(*)::INTEGER FROM background) AS total
    FROM (SELECT DISTINCT hits, drawn, marked FROM counts)
),
ranked AS (
    SELECT *, row_number() OVER (PARTITION BY module_id ORDER BY log_p, regulator_index)::INTEGER AS rank
    FROM counts JOIN _base.hypergeometric_tail('regulator_cases') USING (hits, drawn, marked)
)
SELECT
    module_id, regulator_index, rank, (abs(log_p) / ln(10))::FLOAT AS score, hits,
    drawn AS module_size, marked AS n_targets, total AS background_size, log_p,
    -- Benjamini-Hochberg straight from the ranks. `adjust` would sort again to find them.
    least(0, ln((SELECT count(*) FROM regulons)) + min(log_p - ln(rank)) OVER (
        PARTITION BY module_id ORDER BY rank DESC ROWS UNBOUNDED PRECEDING
    )) AS log_p_adjusted
FROM ranked;
