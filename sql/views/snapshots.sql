-- One row: a regulator's TFRank score for a module in one condition at one time.
-- It is worked out on demand, so filter by module_id or run_id.
--
-- Each gene starts with its |z|. What leaves a gene goes to its regulators, and the network's
-- kernel says where that ends up, so a ranking is one join and one inner product a regulator.
CREATE OR REPLACE VIEW snapshots AS
WITH seeds AS NOT MATERIALIZED (
    SELECT module_id, run_id, condition, time, gene_id, avg(abs(z)) AS mass
    FROM (
        SELECT module_id, run_id, condition, gene_id, unnest(times) AS time, unnest(z) AS z
        FROM module_profiles
        WHERE in_module
    ) AS profiles
    JOIN _base.modules AS modules USING (module_id, run_id)
    WHERE time BETWEEN time_start AND time_end AND z IS NOT NULL
    GROUP BY ALL
),
-- Besides its edges, a regulator that is itself a seed keeps what never leaves it.
routes AS (
    SELECT input_id, regulator_index, target AS gene_id, share, 0 AS stays FROM _base.edges
    UNION ALL
    SELECT input_id, regulator_index, regulator, 0, pow(1 - diffusion / steps, steps)
    FROM _base.kernels, _base.settings
),
arrivals AS (
    SELECT
        module_id, run_id, condition, time, input_id, regulator_index,
        sum(mass * share) AS arrived, sum(mass * stays) AS kept
    FROM seeds JOIN routes USING (gene_id)
    GROUP BY ALL
),
vectors AS (
    SELECT
        module_id, run_id, condition, time, input_id,
        list(regulator_index) AS indices, list(arrived) AS arrived, list(kept) AS kept
    FROM arrivals
    GROUP BY ALL
),
sizes AS (SELECT input_id, count(*) AS n_regulators FROM _base.kernels GROUP BY ALL),
dense AS (
    SELECT
        module_id, run_id, condition, time, input_id, kept,
        list_transform(range(1, n_regulators + 1), lambda j: list_position(indices, j::INTEGER)) AS places,
        list_transform(places, lambda place: coalesce(arrived[place], 0)) AS arrived_at
    FROM vectors JOIN sizes USING (input_id)
),
scored AS (
    SELECT
        module_id, run_id, condition, time, input_id, regulator,
        list_inner_product(kernel, arrived_at) + coalesce(kept[places[regulator_index]], 0) AS score
    FROM dense JOIN _base.kernels USING (input_id)
)
SELECT
    module_id,
    run_id,
    inputs.name AS network,
    condition,
    time,
    regulator,
    coalesce(symbols.symbol, regulator) AS symbol,
    score,
    -- Single precision, so that the order of a parallel sum cannot break a tie.
    row_number() OVER (
        PARTITION BY module_id, run_id, inputs.name, condition, time
        ORDER BY score::FLOAT DESC, regulator
    )::INTEGER AS rank
FROM scored
JOIN _base.inputs AS inputs USING (input_id)
LEFT JOIN _base.symbols AS symbols ON symbols.gene_id = regulator
WHERE score > 0;
