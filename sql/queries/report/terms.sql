-- One row: one of a module's best significant terms in one source and namespace, with its genes.
-- $module_ids: a list. $limit: how many for each.
WITH best AS MATERIALIZED (
    SELECT * FROM enrichment
    WHERE module_id IN (SELECT unnest($module_ids)) AND p_adjusted <= _base.significant()
    QUALIFY row_number() OVER (PARTITION BY module_id, source, namespace ORDER BY log10_p, term) <= $limit
),
keyed AS MATERIALIZED (
    SELECT best.*, term_key FROM best
    JOIN _base.source_terms AS terms USING (term, namespace)
    JOIN _base.sources AS inputs ON inputs.input_id = terms.input_id AND inputs.name = source
),
hits AS (
    SELECT module_id, term_key, list_sort(list(symbol)) AS genes
    FROM (SELECT DISTINCT module_id, gene_id, symbol FROM module_genes WHERE module_id IN (SELECT unnest($module_ids)))
    JOIN (SELECT gene_id, unnest(term_keys) AS term_key FROM _base.gene_terms) USING (gene_id)
    SEMI JOIN keyed USING (module_id, term_key)
    GROUP BY ALL
)
SELECT module_id, source, namespace, term, name, keyed.hits, module_size, term_size, fold, log10_p, log10_p_adjusted, genes
FROM keyed JOIN hits USING (module_id, term_key)
ORDER BY module_id, log10_p, term;
