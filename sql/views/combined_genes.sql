-- One row: a gene that had several rows in its file, and how they were made one.
CREATE OR REPLACE VIEW combined_genes AS
SELECT inputs.name AS dataset, gene, n_rows, how
FROM _base.combined
JOIN _base.inputs AS inputs USING (input_id)
WHERE inputs.is_current;
