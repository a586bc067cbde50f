-- One row: a module of an old run and what became of it in a new run, or a module that appeared.
-- run_pairs: the name of a table with old_run_id and new_run_id. See docs/history.md for the rules.
-- best: look only at links with a module of this rank or better, since all pairs can be too many.
CREATE OR REPLACE MACRO _base.compare_pairs(run_pairs, best := 2147483647) AS TABLE
WITH sides AS MATERIALIZED (
    SELECT old_run_id, new_run_id, is_new, module_id, rank, conditions, (time_start, time_end, pattern) AS frame
    FROM query_table(run_pairs), (VALUES (false), (true)) AS side(is_new), _base.modules
    WHERE run_id = CASE WHEN is_new THEN new_run_id ELSE old_run_id END
),
genes AS MATERIALIZED (
    SELECT DISTINCT old_run_id, new_run_id, is_new, module_id, gene_id
    FROM sides JOIN _base.member_genes USING (module_id)
),
sized AS MATERIALIZED (
    SELECT *, row_number() OVER ()::INTEGER AS number FROM sides
    JOIN (SELECT * EXCLUDE (gene_id), count(*)::INTEGER AS size FROM genes GROUP BY ALL)
        USING (old_run_id, new_run_id, is_new, module_id)
),
-- The pairs of modules that share a gene run into millions, so they are counted on small numbers.
keyed AS MATERIALIZED (
    SELECT number, is_new, rank <= best AS is_best, dense_rank() OVER (ORDER BY old_run_id, new_run_id, gene_id)::INTEGER AS gene_key
    FROM genes JOIN sized USING (old_run_id, new_run_id, is_new, module_id)
),
-- If the conditions were renamed, they cannot tell modules apart.
renamed AS (
    SELECT old_run_id, new_run_id, NOT list_has_any(
        list_distinct(flatten(list(conditions) FILTER (is_new))),
        list_distinct(flatten(list(conditions) FILTER (NOT is_new)))
    ) AS is_renamed
    FROM sides GROUP BY ALL
),
overlapping AS MATERIALIZED (
    SELECT old_run_id, new_run_id, old.module_id AS old_id, new.module_id AS new_id, shared
    FROM (
        SELECT old_number, new_number, count(*)::INTEGER AS shared
        FROM (
            SELECT old.number AS old_number, new.number AS new_number
            FROM (FROM keyed WHERE NOT is_new AND is_best) AS old JOIN (FROM keyed WHERE is_new) AS new USING (gene_key)
            UNION ALL
            SELECT old.number, new.number
            FROM (FROM keyed WHERE NOT is_new AND NOT is_best) AS old
            JOIN (FROM keyed WHERE is_new AND is_best) AS new USING (gene_key)
        )
        GROUP BY ALL
    )
    JOIN (SELECT * EXCLUDE (conditions, frame) FROM sized) AS old ON old.number = old_number
    JOIN (SELECT number, module_id, size FROM sized) AS new ON new.number = new_number
    WHERE 2 * shared >= least(old.size, new.size) AND shared >= 0.1 * (old.size + new.size - shared)
),
-- Each link stands twice, once from either end, so that splits and merges are one rule.
links AS MATERIALIZED (
    SELECT
        old_run_id, new_run_id, is_new, module_id, other_id, shared, own.size, other.size AS other_size,
        shared / (own.size + other.size - shared) AS jaccard,
        row_number() OVER (
            PARTITION BY old_run_id, new_run_id, is_new, module_id
            ORDER BY jaccard DESC, own.conditions = other.conditions DESC,
                own.frame IS NOT DISTINCT FROM other.frame DESC, abs(own.rank - other.rank), other_id
        ) AS choice
    FROM (
        SELECT old_run_id, new_run_id, false AS is_new, shared, old_id AS module_id, new_id AS other_id FROM overlapping
        UNION ALL
        SELECT old_run_id, new_run_id, true, shared, new_id, old_id FROM overlapping
    )
    JOIN sized AS own USING (old_run_id, new_run_id, is_new, module_id)
    JOIN (SELECT * EXCLUDE (module_id, is_new), module_id AS other_id, NOT is_new AS is_new FROM sized)
        AS other USING (old_run_id, new_run_id, is_new, other_id)
    JOIN renamed USING (old_run_id, new_run_id)
    WHERE is_renamed OR list_has_any(own.conditions, other.conditions)
),
turned AS MATERIALIZED (
    SELECT old_run_id, new_run_id, NOT is_new AS is_new, other_id AS module_id, module_id AS other_id,
        choice AS other_choice
    FROM links
),
paired AS MATERIALIZED (
    SELECT
        *,
        choice = 1 AND other_choice = 1 AS is_mutual,
        bool_or(is_mutual AND jaccard >= 0.8) OVER (PARTITION BY old_run_id, new_run_id, is_new, module_id)
            AS is_kept
    FROM links JOIN turned USING (old_run_id, new_run_id, is_new, module_id, other_id)
),
-- A part lies mostly within the module, and is more like it than like any other.
parts AS MATERIALIZED (
    SELECT * FROM paired WHERE NOT is_kept AND other_choice = 1 AND 2 * shared >= other_size
),
covered AS (
    SELECT old_run_id, new_run_id, is_new, module_id, count(DISTINCT gene_id) AS n_covered
    FROM parts
    JOIN genes USING (old_run_id, new_run_id, is_new, module_id)
    JOIN (SELECT old_run_id, new_run_id, NOT is_new AS is_new, module_id AS other_id, gene_id FROM genes)
        USING (old_run_id, new_run_id, is_new, other_id, gene_id)
    GROUP BY ALL
),
divided AS MATERIALIZED (
    SELECT parts.*, CASE WHEN is_new THEN 'merged' ELSE 'split' END AS change
    FROM parts JOIN covered USING (old_run_id, new_run_id, is_new, module_id)
    QUALIFY 2 * n_covered >= size
        AND max(shared) OVER (PARTITION BY old_run_id, new_run_id, is_new, module_id) <= 0.8 * n_covered
),
successions AS MATERIALIZED (
    SELECT
        old_run_id, new_run_id, change, shared, jaccard,
        CASE WHEN is_new THEN other_id ELSE module_id END AS old_module_id,
        CASE WHEN is_new THEN module_id ELSE other_id END AS new_module_id
    FROM (
        SELECT * FROM divided
        UNION ALL
        SELECT *, CASE WHEN other_size > 1.1 * size THEN 'grew' WHEN other_size < 0.9 * size THEN 'shrank'
            ELSE 'stayed' END
        FROM paired WHERE is_mutual AND NOT is_new
    )
    -- A split or merge says more about a pair than its sizes do.
    QUALIFY row_number() OVER (
        PARTITION BY old_run_id, new_run_id, old_module_id, new_module_id
        ORDER BY list_position(['split', 'merged'], change) NULLS LAST
    ) = 1
)
SELECT
    old_run_id, new_run_id, old_module_id, new_module_id,
    coalesce(change, CASE WHEN old_module_id IS NULL THEN 'appeared' ELSE 'vanished' END) AS change,
    old_size, new_size, shared, jaccard
FROM successions
FULL JOIN (SELECT old_run_id, new_run_id, module_id AS old_module_id, size AS old_size, rank AS old_rank FROM sized WHERE NOT is_new)
    USING (old_run_id, new_run_id, old_module_id)
FULL JOIN (SELECT old_run_id, new_run_id, module_id AS new_module_id, size AS new_size, rank AS new_rank FROM sized WHERE is_new)
    USING (old_run_id, new_run_id, new_module_id)
WHERE least(old_rank, new_rank) <= best;
