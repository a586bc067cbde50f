-- One row: a gene of one data set that is in some network. $input_id: the data set.
SELECT DISTINCT gene
FROM expression
WHERE dataset = (SELECT any_value(dataset) FROM dataset_samples WHERE dataset_id = $input_id)
    AND gene_id IN (SELECT target FROM regulations UNION SELECT regulator FROM regulations);
