-- One row: how the gene names of an input matched. $input_ids: a list; the first is the data set.
WITH used AS MATERIALIZED (
    SELECT input_id, name FROM (SELECT unnest($input_ids) AS input_id) AS asked, _base.input_names(asked.input_id)
),
measured AS (SELECT DISTINCT gene_id FROM _base.dataset_genes WHERE input_id = $input_ids[1])
SELECT
    kind, inputs.name,
    count(*) AS n_names,
    count(*) FILTER (matched_by = 'id') AS by_id,
    count(*) FILTER (matched_by = 'symbol') AS by_symbol,
    count(*) FILTER (matched_by = 'alias') AS by_alias,
    count(*) FILTER (matched_by = 'ambiguous') AS ambiguous,
    count(*) FILTER (matched_by = 'unknown') AS unknown,
    count(measured.gene_id) AS measured
FROM used JOIN _base.resolved USING (name) LEFT JOIN measured USING (gene_id)
JOIN _base.inputs AS inputs USING (input_id)
GROUP BY input_id, kind, inputs.name
ORDER BY kind <> 'expression', input_id;
