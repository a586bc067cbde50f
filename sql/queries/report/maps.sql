-- One row: a pathway map that is enriched in one of the modules, best first. $module_ids: a list.
SELECT module_id, term, name, hits, term_size, log10_p, log10_p_adjusted
FROM enrichment
WHERE module_id IN (SELECT unnest($module_ids)) AND source = 'maps' AND namespace = 'pathway_map' AND p_adjusted <= _base.significant()
ORDER BY log10_p, module_id, term;
