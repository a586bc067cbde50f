-- One row: a promoter, read on the gene's strand and ending where the gene begins.
CREATE OR REPLACE VIEW promoters AS
SELECT inputs.name AS promoters, gene, gene_id, sequence
FROM _base.given_promoters
JOIN _base.inputs AS inputs USING (input_id)
JOIN _base.input_genes USING (input_id, gene);
