-- One row: one of a module's best significant terms in one source and namespace.
-- $module_ids: a list. $limit: how many for each.
SELECT *
FROM enrichment
WHERE module_id IN (SELECT unnest($module_ids)) AND p_adjusted <= _base.significant()
QUALIFY row_number() OVER (PARTITION BY module_id, source, namespace ORDER BY log10_p, term) <= $limit
ORDER BY module_id, source, namespace, log10_p, term;
