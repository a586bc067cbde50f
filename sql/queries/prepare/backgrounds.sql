-- Stores the sums over all of one data set's genes that sets are scored against. $input_id.
INSERT INTO _base.backgrounds
WITH all_genes AS (SELECT * FROM _base.dataset_genes WHERE input_id = $input_id)
SELECT $input_id, place, count(value), coalesce(sum(value), 0), coalesce(sum(value * value), 0)
FROM (SELECT unnest(vector) AS value, generate_subscripts(vector, 1) AS place FROM _base.gene_vectors('all_genes'))
GROUP BY place;
