-- One row: a data set with runs, if it has not been tested or has modules with no scores.
SELECT
    input_id,
    input_id IN (SELECT input_id FROM _base.tested) AS is_tested,
    coalesce(list(run_id ORDER BY run_id) FILTER (is_unscored), []) AS run_ids
FROM (
    SELECT *, run_id IN (SELECT run_id FROM _base.modules ANTI JOIN _base.scores USING (module_id)) AS is_unscored
    FROM _base.runs
)
GROUP BY input_id
HAVING NOT is_tested OR len(run_ids) > 0
ORDER BY input_id;
