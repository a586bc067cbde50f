-- One row: a pair of conditions that share modules, each pair once. run_ids: a list of runs.
-- Only modules with several conditions count: the others say nothing about how conditions relate.
CREATE OR REPLACE MACRO condition_overlap(run_ids) AS TABLE
WITH memberships AS MATERIALIZED (
    SELECT module_id, condition, count(*) OVER (PARTITION BY condition) AS n_modules
    FROM module_conditions JOIN modules USING (module_id)
    WHERE list_contains(run_ids::INTEGER[], run_id) AND n_conditions > 1
)
SELECT
    a.condition AS condition_a,
    b.condition AS condition_b,
    count(*) AS shared,
    shared / (a.n_modules + b.n_modules - shared) AS jaccard
FROM memberships AS a JOIN memberships AS b ON a.module_id = b.module_id AND a.condition < b.condition
GROUP BY a.condition, b.condition, a.n_modules, b.n_modules;
