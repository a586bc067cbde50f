-- One row: a module, with its largest responses and differences, and the conditions of all of them.
-- $module_ids: a list. $limit: how many responses, and how many differences, to give in full.
WITH chosen AS MATERIALIZED (
    SELECT module_id, conditions FROM _base.modules WHERE module_id IN (SELECT unnest($module_ids::INTEGER[]))
),
sizeable AS (
    -- The mean of many genes has so little noise that even a trace of a response is significant.
    SELECT * FROM module_responses JOIN chosen USING (module_id)
    WHERE direction IS NOT NULL
    QUALIFY abs(change) >= 0.1 * coalesce(
        max(abs(change)) FILTER (list_contains(conditions, condition)) OVER (PARTITION BY module_id), 0
    )
),
responses AS (
    SELECT
        module_id,
        list(struct_pack(condition, direction, change, onset, peak, log10_p_adjusted)
            ORDER BY NOT list_contains(conditions, condition), abs(change) DESC, condition)[:$limit] AS responses,
        list(change) AS changes,
        list(condition ORDER BY condition) FILTER (direction = 'up' AND p_adjusted IS NOT NULL) AS rising,
        list(condition ORDER BY condition) FILTER (direction = 'down' AND p_adjusted IS NOT NULL) AS falling
    FROM sizeable
    GROUP BY ALL
),
differences AS (
    SELECT
        module_id,
        count(*) AS n_pairs,
        (list(struct_pack(condition, versus, difference, first_time, log10_p_adjusted)
            ORDER BY abs(difference) DESC, condition, versus) FILTER (first_time IS NOT NULL))[:$limit] AS differences,
        list((condition, versus, first_time) ORDER BY condition, versus) FILTER (first_time IS NOT NULL) AS differing
    FROM module_differences SEMI JOIN chosen USING (module_id)
    WHERE p_adjusted IS NOT NULL
    GROUP BY ALL
)
SELECT
    module_id,
    coalesce(responses, []) AS responses,
    coalesce(changes, []) AS changes,
    coalesce(rising, []) AS rising,
    coalesce(falling, []) AS falling,
    coalesce(n_pairs, 0) AS n_pairs,
    coalesce(differences, []) AS differences,
    coalesce(differing, []) AS differing
FROM chosen LEFT JOIN responses USING (module_id) LEFT JOIN differences USING (module_id);
