-- One row: a module of some runs, with the places of its genes among the promoters.
-- $run_ids: a list. $input_id: the promoters. $dataset_id: the data set.
SELECT module_id, list_sort(list(place)) AS places
FROM _base.run_sets($run_ids) JOIN _base.measured_promoters($input_id, $dataset_id) USING (gene_id)
GROUP BY ALL
ORDER BY module_id;
