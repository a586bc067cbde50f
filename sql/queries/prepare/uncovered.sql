-- One row: a data set that has been mined, and whose genes are not yet in `coverage`. No parameters.
-- What removed data sets left behind is forgotten first.
DELETE FROM _base.coverage WHERE input_id NOT IN (SELECT input_id FROM _base.runs);
DELETE FROM _base.gene_numbers WHERE gene_id NOT IN (SELECT gene_id FROM _base.resolved);

SELECT DISTINCT input_id FROM _base.runs ANTI JOIN _base.coverage USING (input_id) ORDER BY ALL;
