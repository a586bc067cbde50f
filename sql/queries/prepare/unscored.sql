-- One row: a version of a data set that lacks its tests, its model in SQL or its modules' scores.
-- One with no runs needs those only if there is something to score in it.
WITH unscored_runs AS (
    SELECT input_id, list(run_id ORDER BY run_id) AS run_ids
    FROM _base.runs
    WHERE run_id IN (SELECT run_id FROM _base.modules ANTI JOIN _base.scores USING (module_id))
    GROUP BY ALL
)
SELECT
    input_id,
    input_id IN (SELECT input_id FROM _base.tested) AS is_tested,
    input_id IN (
        SELECT input_id FROM _base.scorable JOIN _base.counters ON name = 'resolution' AND resolution = last_id
    ) AS is_scorable,
    coalesce(run_ids, []) AS run_ids
FROM _base.inputs LEFT JOIN unscored_runs USING (input_id)
WHERE kind = 'expression' AND NOT (is_tested AND is_scorable AND run_ids IS NULL) AND (
    input_id IN (SELECT input_id FROM _base.runs)
    OR is_current AND (EXISTS (FROM _base.runs) OR EXISTS (FROM _base.edges) OR EXISTS (FROM _base.gene_terms))
)
ORDER BY input_id;
