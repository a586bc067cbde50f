-- One row: a sample in one condition of one data set, by position. $input_id: the data set.
SELECT
    condition, time, sample AS name,
    coalesce(subject, '') AS subject, coalesce(batch, '') AS batch, coalesce(excluded, '') AS excluded,
    is_from_zero, reference
FROM _base.samples
JOIN _base.points USING (input_id, point)
JOIN _base.datasets USING (input_id)
WHERE input_id = $input_id
ORDER BY position;
