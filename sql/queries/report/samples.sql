-- One row: a sample of one version of a data set, in the order of its replicates. $input_id.
SELECT sample, condition, time
FROM _base.samples JOIN _base.points USING (input_id, point)
WHERE input_id = $input_id AND excluded IS NULL
ORDER BY position;
