-- One row: a gene of one data set with its value at each position, by name.
-- $input_id: the data set. $run_ids: keep to the genes in these runs' modules; empty for all.
SELECT gene, coalesce(replicates, profile) AS replicates
FROM _base.genes
WHERE input_id = $input_id AND (
    len($run_ids::INTEGER[]) = 0 OR gene IN (
        SELECT gene FROM _base.members JOIN _base.modules USING (module_id)
        WHERE run_id IN (SELECT unnest($run_ids::INTEGER[]))
    )
)
ORDER BY gene;
