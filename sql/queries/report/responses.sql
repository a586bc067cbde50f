-- One row: what a module does in one condition. $module_ids: a list.
SELECT module_id, condition, direction, change, onset, peak, log10_p_adjusted
FROM module_responses
WHERE module_id IN (SELECT unnest($module_ids))
ORDER BY module_id, condition;
