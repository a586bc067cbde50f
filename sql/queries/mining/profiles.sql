-- One row: a gene of one data set with its value at each point, by name.
-- $input_id: the data set. $with_replicates: whether to give its value in each sample too.
SELECT gene, profile, CASE WHEN $with_replicates THEN replicates END AS replicates
FROM _base.dataset_genes
WHERE input_id = $input_id
ORDER BY gene;
