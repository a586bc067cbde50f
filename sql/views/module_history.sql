-- One row: what became of a module when its data set was mined again by the same miner.
-- A module that split or merged has a row for each part. It covers the 500 best modules of each run.
CREATE OR REPLACE VIEW module_history AS
SELECT dataset, miner, history.*
FROM _base.history AS history JOIN runs ON run_id = new_run_id;
