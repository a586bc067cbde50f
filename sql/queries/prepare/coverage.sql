-- Stores which genes one data set measured. $input_id. $highest: the highest number of a gene.
-- Bits are counted from the right, so that zeros in front can bring two data sets to one length.
INSERT INTO _base.coverage
SELECT $input_id, bitstring_agg(-number, -$highest::INTEGER, -1)
FROM _base.dataset_genes JOIN _base.gene_numbers USING (gene_id)
WHERE input_id = $input_id;
