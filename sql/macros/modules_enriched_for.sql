-- One row: a latest module and a term that it is enriched for, at an adjusted p of 0.05; the most significant first.
-- wanted_term: a term's whole id, or any part of a name, in any case. A space also finds an underscore.
CREATE OR REPLACE MACRO modules_enriched_for(wanted_term) AS TABLE
SELECT
    module_id, dataset, miner, rank, n_genes, source, term, name, hits, fold,
    enrichment.p_adjusted, enrichment.log10_p_adjusted
FROM enrichment JOIN latest_modules USING (module_id)
WHERE enrichment.p_adjusted <= _base.significant() AND trim(wanted_term) <> '' AND (
    upper(term) = upper(trim(wanted_term))
    OR contains(upper(name), upper(trim(wanted_term)))
    OR contains(upper(replace(name, '_', ' ')), upper(trim(wanted_term)))
)
ORDER BY enrichment.log10_p, module_id, source, term;
