-- One row: a gene's log2 value in one condition at one time, replicates averaged. No row where missing.
CREATE OR REPLACE VIEW expression AS
SELECT inputs.name AS dataset, gene, gene_id, points.condition, points.time, profile[point] AS value
FROM _base.inputs AS inputs
JOIN _base.points AS points USING (input_id)
JOIN _base.dataset_genes USING (input_id)
WHERE inputs.is_current AND value IS NOT NULL;
