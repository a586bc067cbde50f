-- One row: a module of some runs, and its family. run_ids: a list of runs of one data set.
--
-- Programs lead. A module with at least half its genes in one program is filed under it, and is
-- folded away if it is much like the program or like a better module there. Any other module joins
-- the one of an earlier run that it overlaps most, or else leads a family, which takes its id.
CREATE OR REPLACE MACRO families_of(run_ids) AS TABLE
WITH RECURSIVE ordered_runs AS MATERIALIZED (
    SELECT run_id, row_number() OVER (ORDER BY standing NULLS LAST, run_id) AS place, count(*) OVER () AS n_runs
    FROM _base.runs
    WHERE run_id IN (SELECT unnest(run_ids::INTEGER[]))
),
candidates AS MATERIALIZED (
    SELECT module_id, rank, conditions, n_genes, place, n_runs, kind = 'program' AND place = 1 AS is_program
    FROM _base.modules JOIN ordered_runs USING (run_id)
),
genes AS MATERIALIZED (
    SELECT module_id, gene, rank, n_genes, place, n_runs, is_program
    FROM _base.members JOIN candidates USING (module_id)
    WHERE n_runs > 1
),
filed AS MATERIALIZED (
    SELECT
        part.module_id AS child, program.module_id AS parent,
        count(*) / (part.n_genes + program.n_genes - count(*)) AS jaccard
    FROM genes AS part JOIN genes AS program USING (gene)
    WHERE program.is_program AND NOT part.is_program
    GROUP BY child, parent, part.n_genes, program.n_genes
    HAVING 2 * count(*) >= part.n_genes
    QUALIFY row_number() OVER (PARTITION BY child ORDER BY count(*) DESC, parent) = 1
),
-- Only the best of each run can be finer parts, which bounds the pairs to compare.
part_genes AS MATERIALIZED (
    SELECT genes.*, parent FROM genes JOIN filed ON child = module_id WHERE rank <= 100 AND jaccard < 0.5
),
finer_parts AS (
    SELECT module_id FROM part_genes
    EXCEPT
    SELECT later.module_id
    FROM part_genes AS later JOIN part_genes AS earlier USING (parent, gene)
    WHERE (earlier.place, earlier.rank) < (later.place, later.rank)
    GROUP BY later.module_id, earlier.module_id, later.n_genes, earlier.n_genes
    HAVING count(*) / (later.n_genes + earlier.n_genes - count(*)) >= 0.25
),
loose_genes AS MATERIALIZED (
    SELECT * FROM genes WHERE NOT is_program AND module_id NOT IN (SELECT child FROM filed)
),
pairs AS (
    SELECT later.module_id AS child, earlier.module_id AS parent, count(*) AS shared
    FROM loose_genes AS later JOIN loose_genes AS earlier USING (gene)
    WHERE earlier.place < later.place AND later.place > 1 AND earlier.place < earlier.n_runs
    GROUP BY ALL
),
links AS MATERIALIZED (
    SELECT child, parent, jaccard FROM filed
    UNION ALL
    SELECT child, parent, shared / (a.n_genes + b.n_genes - shared) AS jaccard
    FROM pairs
    JOIN candidates AS a ON a.module_id = child
    JOIN candidates AS b ON b.module_id = parent
    WHERE jaccard >= 0.25 AND list_has_any(a.conditions, b.conditions)
    QUALIFY row_number() OVER (PARTITION BY child ORDER BY jaccard DESC, b.place, parent) = 1
),
placed AS (
    SELECT module_id, module_id AS family_id, 1::DOUBLE AS jaccard
    FROM candidates
    WHERE module_id NOT IN (SELECT child FROM links)
    UNION ALL
    SELECT child, family_id, links.jaccard FROM placed JOIN links ON parent = module_id
),
-- Programs come first, in their order, and the rest by reciprocal rank fusion over the runs.
family_ranks AS (
    SELECT
        family_id,
        row_number() OVER (
            ORDER BY min(program_rank) NULLS LAST, round(sum(1 / (10 + best)), 12) DESC, min(place), family_id
        )::INTEGER AS family_rank
    FROM (
        SELECT family_id, place, min(rank) AS best, min(rank) FILTER (is_program) AS program_rank
        FROM placed JOIN candidates USING (module_id)
        GROUP BY ALL
    )
    GROUP BY family_id
)
SELECT
    module_id, family_id, family_rank, jaccard,
    module_id <> family_id AND module_id NOT IN (FROM finer_parts) AS is_folded
FROM placed JOIN family_ranks USING (family_id);
