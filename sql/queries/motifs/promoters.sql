-- One row: a gene with its promoter, in order. $input_id: the promoters. $dataset_id: a data set, or null.
SELECT gene_id, sequence FROM _base.measured_promoters($input_id, $dataset_id::INTEGER) ORDER BY place;
