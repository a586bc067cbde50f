-- One row: a module, with its score in each sample that has one. $module_ids: a list.
SELECT module_id, list(sample ORDER BY sample) AS samples, list(score ORDER BY sample) AS scores
FROM module_scores
WHERE module_id IN (SELECT unnest($module_ids))
GROUP BY ALL;
