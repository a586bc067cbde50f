-- One row: a gene of any version of a data set, with its values as lists. Miners read this.
-- profile is as `expression` has it, point by point; replicates is by position in `dataset_samples`.
CREATE OR REPLACE VIEW dataset_values AS
SELECT input_id AS dataset_id, gene, profile, coalesce(replicates, profile) AS replicates FROM _base.genes;
