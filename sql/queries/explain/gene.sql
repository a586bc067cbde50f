-- One row: the gene that a name stands for. $name: as typed. $input_id: a data set.
-- spellings are its rows in that data set, and candidates the genes that an ambiguous name could mean.
WITH typed AS (SELECT $name AS name),
-- A name that the data set itself spells means what it means there.
found AS (
    SELECT gene_id, matched_by FROM (
        SELECT 1 AS place, gene_id, matched_by FROM _base.input_genes WHERE input_id = $input_id AND gene = $name
        UNION ALL SELECT 2, gene_id, matched_by FROM _base.resolve('typed')
    )
    ORDER BY place LIMIT 1
)
SELECT
    gene_id,
    coalesce(symbol, gene_id) AS symbol,
    matched_by,
    (SELECT coalesce(list(gene ORDER BY gene), []) FROM _base.dataset_genes AS genes
        WHERE input_id = $input_id AND genes.gene_id = found.gene_id) AS spellings,
    (SELECT list(DISTINCT gene_id ORDER BY gene_id) FROM _base.lexicon WHERE folded = upper($name)) AS candidates
FROM found
LEFT JOIN _base.symbols USING (gene_id);
