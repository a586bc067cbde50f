-- One row: a gene's log2 change at one point of any version of a data set. No row where missing.
CREATE OR REPLACE VIEW _base.changes AS
SELECT
    input_id, gene, gene_id, point, condition, time,
    profile[point] - CASE WHEN reference_point = 0 THEN 0 ELSE profile[reference_point] END AS change
FROM _base.points
JOIN _base.dataset_genes USING (input_id)
WHERE change IS NOT NULL;
