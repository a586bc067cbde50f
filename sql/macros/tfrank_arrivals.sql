-- One row: a set of seeds, with the mass that each regulator gets in TFRank's first step, and the mass
-- that never leaves it. seeds: as for tfrank.
CREATE OR REPLACE MACRO _base.tfrank_arrivals(seeds) AS TABLE
SELECT
    * EXCLUDE (key, mass),
    list(key) FILTER (key > 0) AS arrived_keys, list(mass) FILTER (key > 0) AS arrived,
    list(-key) FILTER (key < 0) AS kept_keys, list(mass) FILTER (key < 0) AS kept
FROM (
    SELECT * EXCLUDE (mass, share), sum(mass * share) AS mass
    FROM (
        SELECT seed.* EXCLUDE (gene_id), unnest(keys) AS key, unnest(shares) AS share
        FROM query_table(seeds) AS seed JOIN _base.routes USING (gene_id)
    )
    GROUP BY ALL
)
GROUP BY ALL;
