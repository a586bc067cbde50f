-- One row: a regulator that TFRank reaches from one set of seeds, in one network.
-- seeds: the name of a table with gene_id and mass. Its other columns tell the sets apart, and are
--     passed on, as are filters on them.
-- only_direct: rank only the regulators with a direct target among the seeds, which is faster.
--
-- What leaves a gene goes to its regulators, and the network's kernel says where that ends up:
-- one inner product for each regulator.
CREATE OR REPLACE MACRO _base.tfrank(seeds, only_direct) AS TABLE
WITH arrivals AS (
    SELECT * EXCLUDE (mass, share), sum(mass * share) AS mass
    FROM (
        SELECT seed.* EXCLUDE (gene_id), unnest(keys) AS key, unnest(shares) AS share
        FROM query_table(seeds) AS seed JOIN _base.routes USING (gene_id)
    )
    GROUP BY ALL
),
sparse_vectors AS (
    SELECT
        * EXCLUDE (key, mass),
        list(key) FILTER (key > 0) AS arrived_keys, list(mass) FILTER (key > 0) AS arrived,
        list(-key) FILTER (key < 0) AS kept_keys, list(mass) FILTER (key < 0) AS kept
    FROM arrivals
    GROUP BY ALL
),
-- A cross join shares the kernel between rows, where a hash join would copy it for each.
dense_vectors AS (
    SELECT
        * EXCLUDE (arrived_keys, arrived),
        list_transform(
            range(first_key + 1, first_key + 1 + len(regulators))::INTEGER[],
            lambda key: coalesce(arrived[list_position(arrived_keys, key)], 0)
        ) AS vector
    FROM sparse_vectors CROSS JOIN _base.kernels
),
scored AS (
    SELECT
        * EXCLUDE (kept_keys, kept, first_key, kernel, vector),
        list_transform(
            kernel,
            lambda weights, i: CASE
                WHEN only_direct AND vector[i] = 0 THEN 0
                ELSE list_inner_product(weights, vector)
                    + coalesce(kept[list_position(kept_keys, (first_key + i)::INTEGER)], 0)
            END
        ) AS scores
    FROM dense_vectors
),
-- Single precision, so that the order of a parallel sum cannot break a tie; ties go by id.
ordered AS (
    SELECT *, list_grade_up(scores::FLOAT[], 'DESC') AS places FROM scored
),
ranked AS (
    SELECT
        * EXCLUDE (regulators, symbols, scores, places),
        unnest(list_select(regulators, places)) AS regulator,
        unnest(list_select(symbols, places)) AS symbol,
        unnest(list_select(scores, places)) AS score,
        generate_subscripts(places, 1)::INTEGER AS rank
    FROM ordered
)
SELECT * FROM ranked WHERE score > 0;
