-- One row: a term that a list of genes hits, best first, in the columns of `enrichment`.
-- genes: a list of names, in any spelling. dataset: the data set whose genes are the background.
CREATE OR REPLACE MACRO enrich(genes, dataset) AS TABLE
WITH gene_list AS (SELECT 0 AS module_id, gene_id FROM gene_ids(genes)),
list_results AS (
    SELECT * FROM _base.enrich_sets('gene_list', _base.input_named('expression', dataset), NULL, 1)
)
SELECT * REPLACE (NULL::INTEGER AS module_id)
FROM _base.label_enrichment('list_results')
ORDER BY log10_p, source, term;
