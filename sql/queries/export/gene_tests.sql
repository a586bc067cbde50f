-- One row: a test, with lists of the genes and of their results. $dataset: the data set's name.
-- With one condition, the test in it is the test in any, and is left out.
SELECT test, condition, list(gene) AS genes, list(p_value) AS p_value, list(p_adjusted) AS p_adjusted
FROM gene_tests
WHERE dataset = $dataset AND (condition IS NULL OR (SELECT n_conditions > 1 FROM datasets WHERE dataset = $dataset))
GROUP BY ALL
ORDER BY test DESC, condition NULLS FIRST;
