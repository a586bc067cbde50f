-- One row: the version of the data set that a run mined, and the kinds of reference in the store.
-- $run_id: the run.
SELECT
    input_id, inputs.name, inputs.contents, n_genes, scale, time_unit, reference, reading,
    coalesce(notes, []) AS notes,
    (SELECT list(DISTINCT time ORDER BY time) FROM _base.points AS points
        WHERE points.input_id = inputs.input_id AND point = first_point AND NOT is_from_zero) AS first_times,
    (SELECT list(DISTINCT kind) FROM _base.inputs WHERE is_current) AS kinds
FROM _base.runs
JOIN _base.inputs AS inputs USING (input_id)
JOIN _base.datasets USING (input_id)
WHERE run_id = $run_id;
