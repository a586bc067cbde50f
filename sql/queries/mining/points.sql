-- One row: a point of one data set, in order, with its number of samples. $input_id: the data set.
SELECT point, count(*) AS n_samples FROM _base.samples WHERE input_id = $input_id GROUP BY ALL ORDER BY point;
