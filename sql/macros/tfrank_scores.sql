-- One row: a set of seeds in one network, with a list of every regulator's TFRank score.
-- seeds, only_direct: as for tfrank.
CREATE OR REPLACE MACRO _base.tfrank_scores(seeds, only_direct) AS TABLE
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
FROM (
    SELECT
        * EXCLUDE (arrived_keys, arrived),
        list_transform(
            range(first_key + 1, first_key + 1 + len(regulators))::INTEGER[],
            lambda key: coalesce(arrived[list_position(arrived_keys, key)], 0)
        ) AS vector
    -- A cross join shares the kernel between rows, where a hash join would copy it for each.
    FROM _base.tfrank_arrivals(seeds) CROSS JOIN _base.kernels
);
