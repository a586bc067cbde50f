-- One row: a regulator or term, with lists of its scores in a data set by condition and time.
-- $input_id: the data set's version. $kind: regulator or term. $ids: a list.
WITH wanted AS MATERIALIZED (
    FROM _base.reference_sets WHERE kind = $kind AND id IN (SELECT unnest($ids::VARCHAR[]))
)
SELECT
    sources.name AS source, id, wanted.name, is_signed,
    list(condition ORDER BY found.point) AS conditions,
    list(time ORDER BY found.point) AS times,
    list(score ORDER BY found.point) AS scores,
    list(coalesce(log_p_adjusted <= ln(_base.significant()), false) ORDER BY found.point) AS are_significant
FROM _base.set_activities AS found
JOIN wanted USING (input_id, set_key)
JOIN _base.sources AS sources USING (input_id)
JOIN _base.points AS points ON points.input_id = dataset_id AND points.point = found.point
WHERE dataset_id = $input_id
GROUP BY ALL
ORDER BY id, source;
