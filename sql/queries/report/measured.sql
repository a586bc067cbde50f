-- One row: one of some genes that a data set measured, with its first row there. $input_id, $gene_ids.
SELECT gene_id, min(gene) AS gene
FROM _base.dataset_genes
WHERE input_id = $input_id AND gene_id IN (SELECT unnest($gene_ids::VARCHAR[]))
GROUP BY ALL;
