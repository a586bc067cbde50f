-- One row: a condition of one data set, with its times and the points that it spans. $input_id.
SELECT condition, list(time ORDER BY time) AS times, first_point AS first, last_point AS last, is_from_zero
FROM _base.points
WHERE input_id = $input_id
GROUP BY ALL
ORDER BY first;
