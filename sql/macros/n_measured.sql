-- How many of some genes a data set measured. gene_numbers: a list. bits: the data set's, from `coverage`.
CREATE OR REPLACE MACRO _base.n_measured(gene_numbers, bits) AS len(list_filter(
    gene_numbers,
    lambda number: CASE WHEN number <= bit_length(bits) THEN get_bit(bits, (bit_length(bits) - number)::INTEGER) = 1 END
));
