-- One row: a gene with a promoter, numbered from 0 by id. Several of one gene are joined by a gap.
-- The gap is wider than any dyad.
-- promoters_id: the promoters. dataset_id: a data set whose genes to keep, or null for all.
CREATE OR REPLACE MACRO _base.measured_promoters(promoters_id, dataset_id) AS TABLE
SELECT
    row_number() OVER (ORDER BY gene_id) - 1 AS place,
    gene_id,
    array_to_string(list_sort(list(DISTINCT sequence)), repeat('N', 32)) AS sequence
FROM _base.given_promoters JOIN _base.input_genes USING (input_id, gene)
WHERE input_id = promoters_id
    AND (dataset_id IS NULL OR gene_id IN (SELECT gene_id FROM _base.dataset_genes WHERE input_id = dataset_id))
GROUP BY gene_id;
