-- One row: one of some names, with the genes of a data set that it stands for.
-- $names: a list. $input_id: the data set. A name that the data set itself spells stands for that row alone.
WITH listed AS (SELECT unnest($names::VARCHAR[]) AS name)
SELECT name, CASE WHEN bool_or(gene = name) THEN [name] ELSE list(gene) END AS genes
FROM (
    SELECT name, gene_id FROM _base.resolve('listed')
    UNION SELECT gene, gene_id FROM _base.input_genes WHERE input_id = $input_id AND gene IN (FROM listed)
)
JOIN _base.dataset_genes USING (gene_id)
WHERE input_id = $input_id
GROUP BY name;
