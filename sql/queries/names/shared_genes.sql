-- One row: how many genes a data set shares with a reference, with example names from each side.
-- $dataset_id, $reference_id: the two inputs.
WITH measured AS (SELECT gene, gene_id FROM _base.dataset_genes WHERE input_id = $dataset_id),
covered AS (
    SELECT target AS gene_id FROM _base.edges WHERE input_id = $reference_id
    UNION SELECT gene_id FROM _base.gene_terms WHERE input_id = $reference_id
    UNION SELECT gene_id FROM _base.given_promoters JOIN _base.input_genes USING (input_id, gene)
    WHERE input_id = $reference_id
)
SELECT
    (SELECT count(*) FROM measured SEMI JOIN covered USING (gene_id)) AS shared,
    (SELECT count(*) FROM measured) AS n_measured,
    (SELECT count(*) FROM covered) AS n_covered,
    (SELECT min(gene, 3) FROM measured) AS dataset_examples,
    (SELECT min(gene_id, 3) FROM covered) AS reference_examples;
