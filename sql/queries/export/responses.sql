-- One row: what one of the chosen modules does in one condition. $module_ids: a list.
SELECT module_id, condition, direction, change, onset, peak, p_value, p_adjusted, log10_p
FROM module_responses
WHERE module_id IN (SELECT unnest($module_ids::INTEGER[]))
ORDER BY module_id, condition;
