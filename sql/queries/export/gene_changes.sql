-- One row: a condition and time that is not its own reference, with lists of the genes and of their
-- changes. $dataset: the data set's name.
SELECT
    condition, time, time_unit,
    list(gene) AS genes, list(change) AS change, list(standard_error) AS standard_error
FROM gene_changes JOIN datasets USING (dataset)
WHERE dataset = $dataset AND (versus IS DISTINCT FROM condition OR versus_time <> time)
GROUP BY ALL
ORDER BY condition, time;
