-- One row: a set with at least 5 measured genes, at one point of a data set: its score against the
-- reference, and a p-value from its slope in each sample, put through the data set's linear model.
-- sets, genes: as for regress_on_sets. P-values are adjusted over all the rows.
CREATE OR REPLACE MACRO _base.activity_of(sets, genes) AS TABLE
WITH regressions AS MATERIALIZED (
    SELECT regression.*, len(reference_points) AS n_points
    FROM _base.regress_on_sets(sets, genes) AS regression JOIN _base.scorable USING (input_id)
),
by_sample AS MATERIALIZED (
    SELECT input_id, set_key, list_select(slopes, list_grade_up(places)) AS slopes
    FROM (
        SELECT input_id, set_key, list(coalesce(slope, 0)) AS slopes, list(place) AS places
        FROM regressions
        WHERE place > n_points
        GROUP BY ALL
    )
),
variances AS (
    SELECT
        input_id, set_key, has_blocks, freedom,
        any_value(list_inner_product(slopes, slopes)) AS squares,
        (squares - sum(pow(list_inner_product(axis, slopes), 2))) / freedom AS variance
    FROM by_sample JOIN _base.model_axes USING (input_id)
    GROUP BY input_id, set_key, has_blocks, freedom
    HAVING variance > 1e-14 * squares
),
-- SQL has no t distribution. With u^2 = freedom x ln(1 + t^2 / freedom), ln p + u^2 / 2 changes so
-- slowly that a table of it, at 512 steps of u / (u + 4), gives p to about 5 digits.
t_tests AS (
    SELECT input_id, set_key, point, freedom, u, 512 * u / (u + 4) AS place, floor(place)::INTEGER AS step
    FROM (
        SELECT
            input_id, set_key, point, freedom,
            sqrt(freedom * ln(1 + pow(list_inner_product(weights, slopes), 2) / (variance_factor * variance * freedom))) AS u
        FROM by_sample JOIN variances USING (input_id, set_key) JOIN _base.contrasts USING (input_id, has_blocks)
    )
),
p_values AS (
    SELECT input_id, set_key, point, least(remainder + rise * (place - step) - u * u / 2, 0) AS log_p
    FROM t_tests JOIN _base.t_tails USING (freedom, step)
),
scores AS MATERIALIZED (
    SELECT input_id, set_key, point, n_members AS n_genes, score, log_p
    FROM (SELECT *, place::INTEGER AS point FROM regressions WHERE place <= n_points)
    LEFT JOIN p_values USING (input_id, set_key, point)
    WHERE n_members >= 5 AND score IS NOT NULL
),
activity_tests AS (
    SELECT *, 0 AS module_id, 0 AS family_key, 1 AS n_tied, count(*) OVER () AS n_tests
    FROM scores
    WHERE log_p IS NOT NULL
)
SELECT
    input_id, set_key, point, n_genes, score, log_p,
    -- Sets share their noise as genes do, so none counts unless the experiment shows a response.
    CASE WHEN responds THEN log_p_adjusted ELSE 0 END AS log_p_adjusted
FROM _base.adjust('activity_tests', 'bh', 1) JOIN _base.tested USING (input_id)
UNION ALL
SELECT *, NULL FROM scores WHERE log_p IS NULL;
