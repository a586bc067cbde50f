-- One row: a pair of modules, anywhere in the catalog, whose genes overlap.
-- min_jaccard: the least overlap to report. among: a list of module ids to stay within.
CREATE OR REPLACE MACRO module_overlap(min_jaccard, among := NULL) AS TABLE
WITH members AS MATERIALIZED (
    SELECT module_id, gene_id, count(*) OVER (PARTITION BY module_id) AS size
    FROM (
        SELECT DISTINCT module_id, gene_id
        FROM module_genes
        WHERE among IS NULL OR module_id IN (SELECT unnest(among::INTEGER[]))
    )
)
SELECT
    a.module_id AS module_a,
    b.module_id AS module_b,
    count(*) AS shared,
    shared / (a.size + b.size - shared) AS jaccard
FROM members AS a JOIN members AS b ON a.gene_id = b.gene_id AND a.module_id < b.module_id
GROUP BY a.module_id, b.module_id, a.size, b.size
HAVING jaccard >= min_jaccard;
