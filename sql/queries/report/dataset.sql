-- One row: the version of the data set that a run mined, what its genes were tested against, and
-- the kinds of reference in the store. $run_id: the run.
-- Each further subquery would slow the planning, which takes far longer than the work.
WITH run AS MATERIALIZED (SELECT input_id FROM _base.runs WHERE run_id = $run_id),
design AS (
    SELECT
        list_sort(list(DISTINCT condition)) AS conditions,
        list_sort(list(DISTINCT time) FILTER (point = first_point AND NOT is_from_zero)) AS first_times,
        bool_or(is_from_zero) AS has_ratios
    FROM _base.points SEMI JOIN run USING (input_id)
),
terms AS (
    SELECT
        count(*) FILTER (NOT is_given) > 0 AS has_ontology_terms,
        count(*) FILTER (is_given) > 0 AS has_gene_sets
    FROM (
        SELECT input_id IN (SELECT input_id FROM _base.given_terms) AS is_given
        FROM (SELECT DISTINCT input_id FROM _base.source_terms)
    )
)
SELECT
    input_id, inputs.name, inputs.contents, n_genes, scale, time_unit, reference, reference_is_guess, reading,
    coalesce(notes, []) AS notes, conditions,
    CASE WHEN reference NOT IN ('first', 'zero') THEN reference END AS control,
    first_times, has_ratios,
    coalesce(tested_against <> 'none', false) AS is_tested,
    tested_against, n_changing, p_response, responds, evidence,
    -- Runs from before then were made without the tests.
    (SELECT applied_at FROM _base.migrations WHERE format = 2) AS tested_since,
    has_ontology_terms, has_gene_sets,
    (SELECT list(DISTINCT kind) FROM _base.inputs WHERE is_current) AS kinds
FROM run
JOIN _base.inputs AS inputs USING (input_id)
JOIN _base.datasets USING (input_id)
LEFT JOIN _base.tested USING (input_id)
CROSS JOIN design
CROSS JOIN terms;
