-- Stores how one data set's gene vectors are made. $input_id. $is_tested: whether they need samples.
INSERT INTO _base.scorable
SELECT
    $input_id,
    (SELECT last_id FROM _base.counters WHERE name = 'resolution'),
    -- Where the control arm lacks a time, a point is compared with itself, which gives no score.
    (SELECT list(coalesce(reference_point, point) ORDER BY point) FROM _base.points
        WHERE input_id = $input_id AND point <= last_point),
    coalesce(list(position ORDER BY position) FILTER ($is_tested), [])
FROM (
    SELECT min(position) AS position FROM _base.samples
    WHERE input_id = $input_id AND excluded IS NULL
    GROUP BY sample
);
