-- One row: a regulator or term at one time of one data set, regulators first. $dataset: its name.
SELECT kind, source, namespace, id, name, is_signed, condition, time, n_genes, score, p_value, p_adjusted
FROM activities
WHERE dataset = $dataset
ORDER BY kind, source, namespace, name, id, condition, time;
