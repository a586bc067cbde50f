-- One row: a gene of one data set that is in some network. $input_id: the data set.
SELECT gene
FROM _base.dataset_genes
WHERE input_id = $input_id
    AND gene_id IN (SELECT target FROM _base.edges UNION SELECT regulator FROM _base.edges);
