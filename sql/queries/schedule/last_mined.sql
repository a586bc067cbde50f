-- One row: the version of a data set that was mined last; none if nothing was.
SELECT * FROM _base.inputs WHERE input_id = (SELECT arg_max(input_id, run_id) FROM _base.runs);
