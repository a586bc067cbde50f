-- One row: a gene's log2 value in one condition at one time. No row where missing.
-- It is the mean of the samples that are not excluded, less the levels of their subjects and batches.
CREATE OR REPLACE VIEW expression AS
SELECT inputs.name AS dataset, gene, gene_id, points.condition, points.time, profile[point] AS value
FROM _base.inputs AS inputs
JOIN _base.points AS points USING (input_id)
JOIN _base.dataset_genes USING (input_id)
WHERE inputs.is_current AND value IS NOT NULL;
