-- One row: how the gene names of one input matched.
-- wanted_id: the input. measured_genes: the name of a table of the distinct gene_id that count as measured.
CREATE OR REPLACE MACRO _base.count_matches(wanted_id, measured_genes) AS TABLE
SELECT
    count(*) AS n_names,
    count(*) FILTER (matched_by = 'id') AS by_id,
    count(*) FILTER (matched_by = 'symbol') AS by_symbol,
    count(*) FILTER (matched_by = 'alias') AS by_alias,
    count(*) FILTER (matched_by = 'ambiguous') AS ambiguous,
    count(*) FILTER (matched_by = 'unknown') AS unknown,
    count(*) FILTER (is_folded) AS folded,
    count(*) FILTER (linked_by = 'orthologue') AS by_orthologue,
    count(*) FILTER (linked_by = 'symbol') AS by_namesake,
    count(in_data.gene_id) AS measured,
    min(name, 3) FILTER (matched_by = 'ambiguous') AS ambiguous_examples,
    min(name, 3) FILTER (matched_by = 'unknown') AS unknown_examples,
    min(name, 3) FILTER (is_folded) AS folded_examples
FROM _base.input_names(wanted_id, wanted_id)
JOIN _base.readings USING (input_id)
JOIN _base.resolved USING (reading, name)
LEFT JOIN query_table(measured_genes) AS in_data USING (gene_id)
-- A map's label counts only where its id is of no use.
WHERE wanted_id NOT IN (SELECT input_id FROM _base.inputs WHERE kind = 'maps')
    OR name IN (SELECT name FROM _base.map_names WHERE input_id = wanted_id);
