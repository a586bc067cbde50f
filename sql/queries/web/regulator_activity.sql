-- One row: a regulator's activity over time in one condition of one data set, by one network.
-- The significant come first, and then the strongest. $gene_id: the regulator.
WITH courses AS (
    SELECT
        dataset, condition, source AS network,
        CASE WHEN is_signed THEN 'activity' ELSE 'its targets' END AS score_of,
        first({'time': time, 'score': score, 'log10_p': log10_p_adjusted} ORDER BY p_adjusted <= _base.significant() DESC, abs(score) DESC, time)
            AS best,
        list({'time': time, 'score': score, 'p_adjusted': p_adjusted} ORDER BY time) AS course
    FROM activities
    WHERE kind = 'regulator' AND id = $gene_id
    GROUP BY ALL
)
SELECT
    dataset, condition,
    CASE WHEN reference IN ('first', 'zero', condition) THEN 'its start' ELSE reference END AS against,
    network, score_of, best.score AS score, best.time AS peak, time_unit,
    best.log10_p AS log10_p_adjusted, course
FROM courses
JOIN (
    SELECT name AS dataset, time_unit, reference FROM _base.datasets JOIN _base.inputs USING (input_id) WHERE is_current
) USING (dataset)
ORDER BY best.log10_p <= log10(_base.significant()) DESC, abs(best.score) DESC, dataset, condition, network;
