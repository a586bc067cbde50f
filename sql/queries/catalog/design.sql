-- One row: a point of one data set, with its samples. $input_id: the data set.
SELECT condition, time, list(sample ORDER BY sample) AS samples
FROM _base.points JOIN _base.samples USING (input_id, point)
WHERE input_id = $input_id
GROUP BY ALL
ORDER BY condition, time;
