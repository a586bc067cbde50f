-- One row: a regulator's TFRank score for a module in one condition at one time.
-- It is worked out on demand, so filter by module_id or run_id.
--
-- Each gene starts with its |z| within the condition. What leaves a gene goes to its regulators,
-- and the network's kernel says where that ends up: one inner product for each regulator.
CREATE OR REPLACE VIEW snapshots AS
WITH values_at AS (
    SELECT
        module_id, run_id, points.input_id AS dataset_id, point, gene_id,
        profile[point] AS value,
        profile[first_point:last_point] AS course
    FROM _base.modules
    JOIN _base.runs USING (run_id)
    JOIN _base.members USING (module_id)
    JOIN _base.dataset_genes USING (input_id, gene)
    JOIN _base.points AS points USING (input_id)
    WHERE time BETWEEN time_start AND time_end AND list_contains(conditions, condition)
),
seeds AS (
    SELECT
        module_id, run_id, dataset_id, point, gene_id,
        -- A flat gene has no z, whatever rounding left in its last digits.
        avg(abs(round(value - list_avg(course), 13)) / (list_stddev_pop(course) + 1e-300)) AS mass
    FROM values_at
    GROUP BY ALL
),
arrivals AS (
    SELECT module_id, run_id, dataset_id, point, key, sum(mass * share) AS mass
    FROM (
        SELECT module_id, run_id, dataset_id, point, mass, unnest(keys) AS key, unnest(shares) AS share
        FROM seeds JOIN _base.routes USING (gene_id)
    )
    GROUP BY ALL
),
sparse_vectors AS (
    SELECT
        module_id, run_id, condition, time,
        list(key) FILTER (key > 0) AS arrived_keys, list(mass) FILTER (key > 0) AS arrived,
        list(-key) FILTER (key < 0) AS kept_keys, list(mass) FILTER (key < 0) AS kept
    FROM arrivals JOIN _base.points AS points USING (point)
    WHERE points.input_id = dataset_id
    GROUP BY ALL
),
-- A cross join shares the kernel between rows, where a hash join would copy it for each.
dense_vectors AS (
    SELECT
        *,
        list_transform(
            range(first_key + 1, first_key + 1 + len(regulators))::INTEGER[],
            lambda key: coalesce(arrived[list_position(arrived_keys, key)], 0)
        ) AS vector
    FROM sparse_vectors CROSS JOIN _base.kernels
),
scored AS (
    SELECT
        module_id, run_id, network, condition, time, regulators, symbols,
        list_transform(
            kernel,
            lambda weights, i: list_inner_product(weights, vector)
                + coalesce(kept[list_position(kept_keys, (first_key + i)::INTEGER)], 0)
        ) AS scores
    FROM dense_vectors
),
-- Single precision, so that the order of a parallel sum cannot break a tie; ties go by id.
ordered AS (
    SELECT *, list_grade_up(scores::FLOAT[], 'DESC') AS places FROM scored
),
ranked AS (
    SELECT
        module_id, run_id, network, condition, time,
        unnest(list_select(regulators, places)) AS regulator,
        unnest(list_select(symbols, places)) AS symbol,
        unnest(list_select(scores, places)) AS score,
        generate_subscripts(places, 1)::INTEGER AS rank
    FROM ordered
)
SELECT * FROM ranked WHERE score > 0;
