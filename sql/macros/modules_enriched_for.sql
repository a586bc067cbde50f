-- One row: a latest module that is enriched for a term, at an adjusted p of 0.05; the most significant first.
-- wanted_term: the term's id, or its name in any case.
CREATE OR REPLACE MACRO modules_enriched_for(wanted_term) AS TABLE
SELECT
    module_id, dataset, miner, rank, n_genes, source, term, name, hits, fold,
    enrichment.p_adjusted, enrichment.log10_p_adjusted
FROM enrichment JOIN latest_modules USING (module_id)
WHERE (upper(term) = upper(wanted_term) OR upper(name) = upper(wanted_term)) AND enrichment.p_adjusted <= 0.05
ORDER BY enrichment.log10_p, module_id, source, term;
