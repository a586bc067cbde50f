-- One row: a data set, with what its report rests on. runs is null if its current version has none.
SELECT
    inputs.name,
    max(added_at)::VARCHAR AS added_at,
    CASE WHEN bool_or(is_current AND run_id IS NOT NULL) THEN list_sort(list(run_id)) END AS runs
FROM _base.inputs AS inputs LEFT JOIN _base.runs USING (input_id)
WHERE kind = 'expression'
GROUP BY ALL
ORDER BY ALL;
