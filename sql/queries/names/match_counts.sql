-- One row: how the gene names of one input matched. $input_id: the input.
WITH measured AS (
    SELECT DISTINCT gene_id FROM _base.resolved JOIN _base.spellings USING (name) WHERE is_measured
)
SELECT
    count(*) AS n_names,
    count(*) FILTER (matched_by = 'id') AS by_id,
    count(*) FILTER (matched_by = 'symbol') AS by_symbol,
    count(*) FILTER (matched_by = 'alias') AS by_alias,
    count(*) FILTER (matched_by = 'ambiguous') AS ambiguous,
    count(*) FILTER (matched_by = 'unknown') AS unknown,
    count(*) FILTER (is_folded) AS folded,
    count(*) FILTER (measured.gene_id IS NOT NULL) AS measured,
    min(name, 3) FILTER (matched_by = 'ambiguous') AS ambiguous_examples,
    min(name, 3) FILTER (matched_by = 'unknown') AS unknown_examples,
    min(name, 3) FILTER (is_folded) AS folded_examples
FROM _base.input_names($input_id)
JOIN _base.resolved USING (name)
LEFT JOIN measured USING (gene_id);
