-- One row: a pair of conditions that share modules. $run_ids: a list.
SELECT * FROM condition_overlap($run_ids) ORDER BY ALL;
