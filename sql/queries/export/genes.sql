-- One row: a gene of a data set, with its program in the latest run or the reason why it has none.
-- $input_id: the data set.
WITH latest AS (SELECT max(run_id) AS run_id FROM _base.runs WHERE input_id = $input_id AND miner = 'programs'),
labels AS (SELECT module_id, name FROM functions_of((SELECT list(run_id) FROM latest)) WHERE place = 1),
placed AS (
    SELECT gene, module_id, rank, score, labels.name AS function
    FROM _base.members JOIN _base.modules USING (module_id) JOIN latest USING (run_id)
    LEFT JOIN labels USING (module_id)
),
reasons AS (SELECT gene, min(reason) AS reason FROM left_out JOIN latest USING (run_id) GROUP BY ALL)
SELECT
    gene, gene_id, coalesce(symbol, gene_id) AS symbol, module_id AS program, function, score,
    CASE
        WHEN module_id IS NOT NULL THEN NULL
        WHEN (FROM latest) IS NULL THEN 'programs were not mined'
        ELSE coalesce(reason, 'no program that holds it was confirmed')
    END AS left_out
FROM _base.genes
JOIN _base.input_genes USING (input_id, gene)
LEFT JOIN _base.symbols USING (gene_id)
LEFT JOIN placed USING (gene)
LEFT JOIN reasons USING (gene)
WHERE input_id = $input_id
ORDER BY rank NULLS LAST, score DESC, gene;
