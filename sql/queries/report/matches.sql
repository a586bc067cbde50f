-- One row: how the gene names of an input matched. $input_ids: a list; the first is the data set.
WITH own_genes AS MATERIALIZED (SELECT DISTINCT gene_id FROM _base.dataset_genes WHERE input_id = $input_ids[1])
SELECT kind, inputs.name, n_names, by_id, by_symbol, by_alias, ambiguous, unknown, measured
FROM (SELECT * FROM _base.inputs WHERE input_id IN (SELECT unnest($input_ids))) AS inputs,
    _base.count_matches(inputs.input_id, 'own_genes')
WHERE n_names > 0
ORDER BY kind <> 'expression', inputs.input_id;
