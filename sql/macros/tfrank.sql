-- One row: a regulator that TFRank reaches from one set of seeds, in one network.
-- seeds: the name of a table with gene_id and mass. Its other columns tell the sets apart, and are
--     passed on, as are filters on them.
-- only_direct: rank only the regulators with a direct target among the seeds, which is faster.
--
-- What leaves a gene goes to its regulators, and the network's kernel says where that ends up:
-- one inner product for each regulator. The steps are macros, since DuckDB 1.4.0 cannot read a WITH in one.
CREATE OR REPLACE MACRO _base.tfrank(seeds, only_direct) AS TABLE
SELECT * FROM (
    SELECT
        * EXCLUDE (regulators, symbols, scores, places),
        unnest(list_select(regulators, places)) AS regulator,
        unnest(list_select(symbols, places)) AS symbol,
        unnest(list_select(scores, places)) AS score,
        generate_subscripts(places, 1)::INTEGER AS rank
    -- Single precision, so that the order of a parallel sum cannot break a tie; ties go by id.
    FROM (SELECT *, list_grade_up(scores::FLOAT[], 'DESC') AS places FROM _base.tfrank_scores(seeds, only_direct))
)
WHERE score > 0;
