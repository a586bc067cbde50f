-- One row: how a module differs between two conditions that could be compared. $module_ids: a list.
SELECT module_id, condition, versus, difference, first_time, peak, log10_p_adjusted
FROM module_differences
WHERE module_id IN (SELECT unnest($module_ids))
ORDER BY module_id, condition, versus;
