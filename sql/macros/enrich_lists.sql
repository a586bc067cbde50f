-- One row: one of many lists of genes, and a term with p <= 0.05, in the columns of `enrichment` with `list` for module_id.
-- lists: the name of a table with the columns list and gene, in any spelling. dataset: the data set whose genes are the background.
CREATE OR REPLACE MACRO enrich_lists(lists, dataset) AS TABLE
WITH rows_of_lists AS MATERIALIZED (SELECT list, gene::VARCHAR AS name FROM query_table(lists)),
list_keys AS MATERIALIZED (
    SELECT list, row_number() OVER (ORDER BY list)::INTEGER AS module_id FROM (SELECT DISTINCT list FROM rows_of_lists)
),
keyed_names AS (
    SELECT module_id, name FROM rows_of_lists JOIN list_keys ON rows_of_lists.list IS NOT DISTINCT FROM list_keys.list
),
list_genes AS MATERIALIZED (SELECT * FROM _base.list_sets('keyed_names')),
list_results AS (
    SELECT * FROM _base.enrich_sets('list_genes', _base.input_named('expression', dataset), NULL, _base.significant())
)
SELECT * EXCLUDE (module_id)
FROM list_keys JOIN _base.label_enrichment('list_results') USING (module_id)
ORDER BY module_id, log10_p, source, term;
