-- One row: how one of the chosen modules differs between two conditions. $module_ids: a list.
SELECT module_id, condition, versus, difference, first_time, peak, p_value, p_adjusted, log10_p
FROM module_differences
WHERE module_id IN (SELECT unnest($module_ids::INTEGER[]))
ORDER BY module_id, condition, versus;
