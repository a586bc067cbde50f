-- One row: a gene's log2 value in one sample, as it was read, even if the sample is excluded.
-- A sample that conditions share appears under each.
CREATE OR REPLACE VIEW replicates AS
SELECT
    inputs.name AS dataset, gene, gene_id, points.condition, points.time, samples.sample,
    coalesce(genes.replicates[position], genes.profile[CASE WHEN genes.replicates IS NULL THEN point END])
        AS value
FROM _base.inputs AS inputs
JOIN _base.points AS points USING (input_id)
JOIN _base.samples AS samples USING (input_id, point)
JOIN _base.dataset_genes AS genes USING (input_id)
WHERE inputs.is_current AND value IS NOT NULL;
