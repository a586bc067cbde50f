-- One row: a significant term of one of the chosen modules. $module_ids: a list.
SELECT
    module_id, source, term, name, namespace, hits, module_size, term_size, background_size, fold,
    p_value, p_adjusted, log10_p
FROM enrichment
WHERE module_id IN (SELECT unnest($module_ids::INTEGER[])) AND p_adjusted <= 0.05
ORDER BY module_id, log10_p, source, term;
