-- One row: a gene's moderated F test. test is time (does it change?) or difference (does its course
-- differ?). A null condition means in any; otherwise a difference is from the control arm.
CREATE OR REPLACE VIEW gene_tests AS
SELECT
    inputs.name AS dataset, gene, gene_id, test, condition,
    exp(log_p[answer]) AS p_value,
    exp(log_p_adjusted[answer]) AS p_adjusted,
    log_p[answer] / ln(10) AS log10_p,
    log_p_adjusted[answer] / ln(10) AS log10_p_adjusted
FROM _base.inputs AS inputs
JOIN _base.questions USING (input_id)
JOIN _base.answers USING (input_id)
JOIN _base.input_genes USING (input_id, gene)
WHERE inputs.is_current AND log_p[answer] IS NOT NULL;
