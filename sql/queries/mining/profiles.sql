-- One row: a gene of one data set with its value at each point, by name. $input_id: the data set.
SELECT gene, profile FROM dataset_values WHERE dataset_id = $input_id ORDER BY gene;
