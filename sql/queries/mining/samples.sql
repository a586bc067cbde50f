-- One row: a sample in one condition of one data set, by position. $input_id: the data set.
SELECT
    condition, time, sample AS name,
    coalesce(subject, '') AS subject, coalesce(batch, '') AS batch, coalesce(excluded, '') AS excluded,
    is_from_zero, reference
FROM dataset_samples
WHERE dataset_id = $input_id
ORDER BY position;
