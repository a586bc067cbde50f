-- One row: a significant term of a list of genes. $genes: a list. $dataset: the background. $limit.
SELECT name, term, namespace, source, hits, term_size, fold, log10_p_adjusted
FROM enrich($genes, $dataset)
WHERE p_adjusted <= _base.significant()
ORDER BY log10_p, term
LIMIT $limit;
