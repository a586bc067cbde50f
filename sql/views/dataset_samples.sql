-- One row: a sample in one condition of any version of a data set, and its place in `dataset_values`.
CREATE OR REPLACE VIEW dataset_samples AS
SELECT
    input_id AS dataset_id, inputs.name AS dataset, inputs.version, position, point,
    condition, time, sample, subject, batch, excluded, is_from_zero, reference, reference_is_guess
FROM _base.samples
JOIN _base.points USING (input_id, point)
JOIN _base.datasets USING (input_id)
JOIN _base.inputs AS inputs USING (input_id);
