-- One row: a reason why a gene was left out, on import or by one run.
-- $input_id: the data set. $run_id: the run. $gene_id: the gene.
WITH dropped AS MATERIALIZED (
    SELECT run_id, condition, reason, unnest(genes) AS name
    FROM _base.left_out
    WHERE input_id = $input_id AND coalesce(run_id, $run_id) = $run_id
)
SELECT DISTINCT name AS gene, run_id IS NULL AS on_import, condition, reason
FROM dropped JOIN _base.resolve_in('dropped', $input_id) USING (name)
WHERE gene_id = $gene_id
ORDER BY ALL;
