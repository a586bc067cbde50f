-- One row: a gene of one data set with its value at each position, by name.
-- $input_id: the data set. $run_ids: keep to the genes in these runs' modules; empty for all.
SELECT gene, replicates
FROM dataset_values
WHERE dataset_id = $input_id AND (
    len($run_ids::INTEGER[]) = 0 OR gene IN (
        SELECT gene FROM module_genes JOIN modules USING (module_id)
        WHERE run_id IN (SELECT unnest($run_ids::INTEGER[]))
    )
)
ORDER BY gene;
