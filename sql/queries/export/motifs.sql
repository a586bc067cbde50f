-- One row: a motif of one of the chosen modules. $module_ids: a list.
SELECT module_id, kind, motif, known_as, hits, module_size, fold, p_value, p_adjusted, log10_p
FROM module_motifs
WHERE module_id IN (SELECT unnest($module_ids::INTEGER[]))
ORDER BY module_id, kind = 'known', log10_p, motif;
