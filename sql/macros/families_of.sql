-- One row: a module of some runs, and its family. run_ids: a list of runs of one data set.
--
-- Runs stand in the order adaptive, edisa, ccc, others. A module joins the module of an earlier run
-- that it overlaps most, if they share a condition and a Jaccard index of 0.25; otherwise it leads
-- a family, which takes its id. Families are ranked by reciprocal rank fusion over the runs.
CREATE OR REPLACE MACRO families_of(run_ids) AS TABLE
WITH RECURSIVE ordered_runs AS MATERIALIZED (
    SELECT
        run_id,
        row_number() OVER (
            ORDER BY list_position(['adaptive', 'edisa', 'ccc'], miner) NULLS LAST, run_id
        ) AS standing,
        count(*) OVER () AS n_runs
    FROM _base.runs
    WHERE run_id IN (SELECT unnest(run_ids::INTEGER[]))
),
candidates AS MATERIALIZED (
    SELECT module_id, rank, conditions, n_genes, standing, n_runs
    FROM _base.modules JOIN ordered_runs USING (run_id)
),
genes AS MATERIALIZED (
    SELECT module_id, gene, standing, n_runs
    FROM _base.members JOIN candidates USING (module_id)
    WHERE n_runs > 1
),
pairs AS (
    SELECT later.module_id AS child, earlier.module_id AS parent, count(*) AS shared
    FROM genes AS later JOIN genes AS earlier USING (gene)
    WHERE earlier.standing < later.standing AND later.standing > 1 AND earlier.standing < earlier.n_runs
    GROUP BY ALL
),
links AS MATERIALIZED (
    SELECT child, parent, shared / (a.n_genes + b.n_genes - shared) AS jaccard
    FROM pairs
    JOIN candidates AS a ON a.module_id = child
    JOIN candidates AS b ON b.module_id = parent
    WHERE jaccard >= 0.25 AND list_has_any(a.conditions, b.conditions)
    QUALIFY row_number() OVER (PARTITION BY child ORDER BY jaccard DESC, b.standing, parent) = 1
),
placed AS (
    SELECT module_id, module_id AS family_id, 1::DOUBLE AS jaccard
    FROM candidates
    WHERE module_id NOT IN (SELECT child FROM links)
    UNION ALL
    SELECT child, family_id, links.jaccard FROM placed JOIN links ON parent = module_id
),
family_ranks AS (
    SELECT
        family_id,
        row_number() OVER (
            ORDER BY round(sum(1 / (10 + best)), 12) DESC, min(standing), family_id
        )::INTEGER AS family_rank
    FROM (
        SELECT family_id, standing, min(rank) AS best
        FROM placed JOIN candidates USING (module_id)
        GROUP BY ALL
    )
    GROUP BY family_id
)
SELECT module_id, family_id, family_rank, jaccard FROM placed JOIN family_ranks USING (family_id);
