-- One row: one of a module's best regulators in one network. $module_ids: a list. $limit: how many.
SELECT *
FROM regulators
WHERE module_id IN (SELECT unnest($module_ids)) AND rank <= $limit
ORDER BY module_id, network, rank;
