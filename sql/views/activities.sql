-- One row: the activity of a regulator or a term in one condition at one time, against the data set's
-- reference. Unless is_signed, the score is of the targets, and not of the regulator itself.
CREATE OR REPLACE VIEW activities AS
SELECT
    datasets.name AS dataset, sets.kind, sources.name AS source, id, sets.name, condition, time, score,
    exp(log_p::DOUBLE) AS p_value,
    exp(log_p_adjusted::DOUBLE) AS p_adjusted,
    log_p / ln(10) AS log10_p,
    log_p_adjusted / ln(10) AS log10_p_adjusted,
    n_genes, is_signed, namespace
FROM _base.set_activities AS found
JOIN _base.reference_sets AS sets USING (input_id, set_key)
JOIN _base.sources AS sources USING (input_id)
JOIN _base.inputs AS datasets ON datasets.input_id = dataset_id
JOIN _base.points AS points ON points.input_id = dataset_id AND points.point = found.point
WHERE datasets.is_current;
