-- One row: the version of the data set that a run mined. $run_id: the run.
SELECT input_id, inputs.name, inputs.contents, scale, time_unit, reference
FROM _base.runs
JOIN _base.inputs AS inputs USING (input_id)
JOIN _base.datasets USING (input_id)
WHERE run_id = $run_id;
