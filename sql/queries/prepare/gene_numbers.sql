-- One row: the highest number of a gene, once the new genes of one data set have theirs. $input_id.
INSERT INTO _base.gene_numbers
SELECT gene_id, (SELECT coalesce(max(number), 0) FROM _base.gene_numbers) + row_number() OVER (ORDER BY gene_id)
FROM (SELECT DISTINCT gene_id FROM _base.dataset_genes WHERE input_id = $input_id)
ANTI JOIN _base.gene_numbers USING (gene_id);

SELECT max(number) AS highest FROM _base.gene_numbers;
