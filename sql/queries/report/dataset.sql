-- One row: the version of the data set that a run mined, what its genes were tested against, and
-- the kinds of reference in the store. $run_id: the run.
WITH points AS MATERIALIZED (
    SELECT * FROM _base.points WHERE input_id = (SELECT input_id FROM _base.runs WHERE run_id = $run_id)
)
SELECT
    input_id, inputs.name, inputs.contents, n_genes, scale, time_unit, reference, reference_is_guess, reading,
    coalesce(notes, []) AS notes,
    (SELECT list(DISTINCT condition ORDER BY condition) FROM points) AS conditions,
    CASE WHEN reference NOT IN ('first', 'zero') THEN reference END AS control,
    (SELECT list(DISTINCT time ORDER BY time) FROM points WHERE point = first_point AND NOT is_from_zero) AS first_times,
    (SELECT bool_or(is_from_zero) FROM points) AS has_ratios,
    coalesce(tested_against <> 'none', false) AS is_tested,
    tested_against, n_changing, p_response, responds, evidence,
    -- Runs from before then were made without the tests.
    (SELECT applied_at FROM _base.migrations WHERE format = 2) AS tested_since,
    EXISTS (FROM _base.source_terms ANTI JOIN _base.given_terms USING (input_id)) AS has_ontology_terms,
    EXISTS (FROM _base.source_terms SEMI JOIN _base.given_terms USING (input_id)) AS has_gene_sets,
    (SELECT list(DISTINCT kind) FROM _base.inputs WHERE is_current) AS kinds
FROM _base.runs
JOIN _base.inputs AS inputs USING (input_id)
JOIN _base.datasets USING (input_id)
LEFT JOIN _base.tested USING (input_id)
WHERE run_id = $run_id;
