-- One row: a gene of any version of a data set, with its id and its values as lists.
-- `expression` unpacks it.
CREATE OR REPLACE VIEW _base.dataset_genes AS
SELECT genes.input_id, genes.gene, resolved.gene_id, genes.profile, genes.replicates
FROM _base.genes AS genes
JOIN _base.input_genes AS resolved USING (input_id, gene);
