-- One row: a module of one run and what became of it in another, or a module that appeared there.
-- old_run, new_run: the ids of any two runs.
CREATE OR REPLACE MACRO compare_runs(old_run, new_run) AS TABLE
WITH two_runs AS (SELECT old_run::INTEGER AS old_run_id, new_run::INTEGER AS new_run_id)
SELECT * FROM _base.compare_pairs('two_runs');
