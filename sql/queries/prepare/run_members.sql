-- One row: a gene of a module of one run, in the order of both. $run_id: the run.
SELECT module_id, gene, sign
FROM _base.members JOIN _base.modules USING (module_id)
WHERE run_id = $run_id
ORDER BY module_id, gene;
