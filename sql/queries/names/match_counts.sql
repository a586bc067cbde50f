-- One row: how the gene names of one input matched, against all data sets. $input_id: the input.
WITH all_measured AS (
    SELECT DISTINCT gene_id FROM _base.resolved JOIN _base.spellings USING (name)
    WHERE is_measured AND reading IN (SELECT reading FROM _base.readings SEMI JOIN _base.datasets USING (input_id))
)
SELECT * FROM _base.count_matches($input_id, 'all_measured');
