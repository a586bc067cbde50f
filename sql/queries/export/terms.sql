-- One row: a significant term of one of the chosen modules, with its genes there. $module_ids: a list.
WITH significant AS MATERIALIZED (
    FROM enrichment WHERE module_id IN (SELECT unnest($module_ids::INTEGER[])) AND p_adjusted <= _base.significant()
),
members AS (SELECT DISTINCT module_id, gene_id, symbol FROM module_genes SEMI JOIN significant USING (module_id)),
term_genes AS (
    SELECT module_id, source, term, string_agg(symbol, ', ' ORDER BY symbol) AS genes
    FROM members JOIN annotations USING (gene_id) SEMI JOIN significant USING (module_id, source, term)
    GROUP BY ALL
)
SELECT
    module_id, source, term, name, namespace, hits, module_size, term_size, background_size, fold,
    p_value, p_adjusted, log10_p, genes
FROM significant JOIN term_genes USING (module_id, source, term)
ORDER BY module_id, log10_p, source, term;
