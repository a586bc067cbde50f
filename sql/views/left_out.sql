-- One row: a gene that was left out, and why. run_id is null if that was on import,
-- and condition if the reason holds for all conditions.
CREATE OR REPLACE VIEW left_out AS
SELECT inputs.name AS dataset, run_id, unnest(genes) AS gene, condition, reason
FROM _base.left_out
JOIN _base.inputs AS inputs USING (input_id)
WHERE inputs.is_current OR run_id IS NOT NULL;
