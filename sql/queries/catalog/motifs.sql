-- One row: one of a module's best motifs: those found, and then the known ones.
-- $module_ids: a list. $limit: how many of each sort.
SELECT *, count(*) OVER (PARTITION BY module_id, kind = 'known') AS n_of_sort
FROM module_motifs
WHERE module_id IN (SELECT unnest($module_ids))
QUALIFY row_number() OVER (PARTITION BY module_id, kind = 'known' ORDER BY log10_p, motif, known_as) <= $limit
ORDER BY module_id, kind = 'known', log10_p, motif, known_as;
