-- One row: a data set, with the latest run of each miner on its current version.
SELECT inputs.name AS dataset, list(struct_pack(run_id, sha256, options, miner, seed, params)) AS runs
FROM _base.runs JOIN _base.inputs AS inputs USING (input_id)
WHERE is_current AND run_id IN (SELECT max(run_id) FROM _base.runs GROUP BY input_id, miner)
GROUP BY ALL;
