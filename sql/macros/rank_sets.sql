-- One row: a gene set and a regulator with a direct target in it, ranked by Fisher's exact test.
-- sets: the name of a table with module_id and gene_id, each pair once.
-- network_id: the network. dataset_id: a data set that narrows the background, or null.
CREATE OR REPLACE MACRO _base.rank_sets(sets, network_id, dataset_id) AS TABLE
WITH network AS MATERIALIZED (
    SELECT regulator, target FROM _base.edges WHERE input_id = network_id
),
network_genes AS MATERIALIZED (
    SELECT gene_id
    FROM (SELECT target AS gene_id FROM network UNION SELECT regulator FROM network)
    WHERE dataset_id IS NULL
        OR gene_id IN (SELECT gene_id FROM _base.dataset_genes WHERE input_id = dataset_id)
),
regulons AS MATERIALIZED (
    SELECT regulator, count(*)::INTEGER AS marked
    FROM network JOIN network_genes ON gene_id = target
    GROUP BY ALL
),
members AS MATERIALIZED (
    SELECT module_id, gene_id FROM query_table(sets) JOIN network_genes USING (gene_id)
),
regulator_cases AS (
    SELECT
        *,
        0 AS family_key,
        1 AS n_tied,
        (SELECT count(*)::INTEGER FROM regulons) AS n_tests,
        (SELECT count(*)::INTEGER FROM network_genes) AS total
    FROM (
        SELECT module_id, regulator, count(*)::INTEGER AS hits
        FROM members JOIN network ON gene_id = target
        GROUP BY ALL
    )
    JOIN regulons USING (regulator)
    JOIN (SELECT module_id, count(*)::INTEGER AS drawn FROM members GROUP BY ALL) USING (module_id)
),
regulator_tests AS (SELECT * FROM _base.hypergeometric_tail('regulator_cases'))
SELECT
    module_id,
    regulator,
    row_number() OVER (PARTITION BY module_id ORDER BY log_p, regulator)::INTEGER AS rank,
    hits,
    drawn AS module_size,
    marked AS n_targets,
    total AS background_size,
    log_p,
    log_p_adjusted
FROM _base.adjust('regulator_tests', 'bh');
