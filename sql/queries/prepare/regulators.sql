-- Stores the regulators of some runs of one data set. $run_ids, $dataset_id, $reference_id.
INSERT INTO _base.regulators
WITH module_sets AS MATERIALIZED (SELECT * FROM _base.run_sets($run_ids))
SELECT $reference_id, *
FROM _base.rank_sets('module_sets', $reference_id, $dataset_id)
ORDER BY module_id, rank;
