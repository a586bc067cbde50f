-- One row: those of some runs that mined one version of a data set. $run_ids: a list.
SELECT list(run_id) AS run_ids FROM _base.runs WHERE run_id IN (SELECT unnest($run_ids::INTEGER[])) GROUP BY input_id;
