-- One row: a gene's log2 change in one condition at one time, from `versus` at `versus_time`.
-- Those two are null where the values are changes already.
CREATE OR REPLACE VIEW gene_changes AS
SELECT
    inputs.name AS dataset, gene, gene_id, changes.condition, changes.time, change,
    errors[changes.point]::DOUBLE AS standard_error,
    others.condition AS versus, others.time AS versus_time
FROM _base.inputs AS inputs
JOIN _base.changes AS changes USING (input_id)
JOIN _base.points AS points USING (input_id, point)
LEFT JOIN _base.answers USING (input_id, gene)
LEFT JOIN _base.points AS others ON others.input_id = inputs.input_id AND others.point = points.reference_point
WHERE inputs.is_current;
