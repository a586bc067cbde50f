-- One row: the gene that a name stands for. $name: as typed. $input_id: a data set.
-- spellings are its rows in that data set, and candidates the genes that an ambiguous name could mean.
WITH typed AS (SELECT $name AS name)
SELECT
    gene_id,
    coalesce(symbol, gene_id) AS symbol,
    matched_by,
    (SELECT coalesce(list(gene ORDER BY gene), []) FROM _base.dataset_genes AS genes
        WHERE input_id = $input_id AND genes.gene_id = found.gene_id) AS spellings,
    (SELECT list(DISTINCT gene_id ORDER BY gene_id) FROM _base.lexicon WHERE folded = upper($name)) AS candidates
FROM _base.resolve('typed') AS found
LEFT JOIN _base.symbols USING (gene_id);
