-- One row: an input that differs between two runs.
-- run_pairs: the name of a table with old_run_id and new_run_id.
CREATE OR REPLACE MACRO _base.changed_inputs(run_pairs) AS TABLE
SELECT
    old_run_id, new_run_id, input,
    max(value) FILTER (run_id = old_run_id) AS old_value,
    max(value) FILTER (run_id = new_run_id) AS new_value
FROM (SELECT old_run_id, new_run_id, unnest([old_run_id, new_run_id]) AS run_id FROM query_table(run_pairs))
JOIN _base.run_inputs USING (run_id)
GROUP BY ALL
HAVING old_value IS DISTINCT FROM new_value;
