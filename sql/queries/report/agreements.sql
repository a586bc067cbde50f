-- One row: a regulator's activity where a module is furthest from the data set's reference.
-- agreement says whether the two moved the same way. It is null unless the activity is significant or,
-- where nothing was tested, at least $least_untested in size.
-- $input_id, $is_tested: the data set's version. $module_ids, $symbols: lists of its modules, and of regulators.
WITH means AS (
    SELECT module_id, point, condition, time, avg(sign * change) AS change
    FROM _base.modules
    JOIN _base.members USING (module_id)
    JOIN _base.changes USING (gene)
    WHERE input_id = $input_id AND module_id IN (SELECT unnest($module_ids))
        AND list_contains(conditions, condition) AND time BETWEEN time_start AND time_end
    GROUP BY ALL
),
peaks AS (FROM means QUALIFY row_number() OVER (PARTITION BY module_id ORDER BY abs(change)::FLOAT DESC, point) = 1)
SELECT
    module_id, networks.name AS network, sets.name AS symbol, is_signed, condition, time, change, score,
    CASE
        WHEN log_p_adjusted > ln(_base.significant()) THEN NULL
        WHEN log_p_adjusted IS NULL AND ($is_tested OR abs(score) < $least_untested) THEN NULL
        WHEN score * change > 0 THEN 'with'
        ELSE 'against'
    END AS agreement
FROM peaks
JOIN _base.set_activities USING (point)
JOIN _base.reference_sets AS sets USING (input_id, set_key)
JOIN _base.inputs AS networks USING (input_id)
WHERE dataset_id = $input_id AND sets.kind = 'regulator' AND sets.name IN (SELECT unnest($symbols::VARCHAR[]))
ORDER BY module_id, is_signed DESC, network;
