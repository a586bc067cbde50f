-- One row: the latest version of a data set.
CREATE OR REPLACE VIEW datasets AS
SELECT
    inputs.name AS dataset,
    inputs.version,
    datasets.n_genes,
    (SELECT count(DISTINCT condition) FROM _base.points AS points
        WHERE points.input_id = inputs.input_id)::INTEGER AS n_conditions,
    (SELECT count(DISTINCT sample) FROM _base.samples AS samples
        WHERE samples.input_id = inputs.input_id)::INTEGER AS n_samples,
    datasets.scale,
    datasets.scale_is_guess,
    datasets.time_unit,
    datasets.reference,
    inputs.added_at,
    datasets.reading,
    coalesce(datasets.notes, []) AS notes,
    tested.tested_against,
    tested.n_changing,
    tested.p_response,
    tested.responds,
    tested.evidence
FROM _base.inputs AS inputs
JOIN _base.datasets AS datasets USING (input_id)
LEFT JOIN _base.tested AS tested USING (input_id)
WHERE inputs.is_current;
