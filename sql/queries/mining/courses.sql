-- One row: a condition of one data set, with its times and the points that it spans. $input_id.
SELECT condition, times, first_point AS first, last_point AS last
FROM _base.courses
WHERE input_id = $input_id
ORDER BY first_point;
