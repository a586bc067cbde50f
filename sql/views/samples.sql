-- One row: a sample in one condition. excluded is why it is left out of the analysis, or null.
CREATE OR REPLACE VIEW samples AS
SELECT inputs.name AS dataset, sample, condition, time, size_factor, subject, batch, excluded
FROM _base.inputs AS inputs
JOIN _base.points USING (input_id)
JOIN _base.samples USING (input_id, point)
WHERE inputs.is_current;
