-- One row: a distinct name and the gene that it stands for. This is the only place where names resolve.
-- names: the name of a table with a column `name`.
--
-- Order: id, symbol, alias; then the same three, ignoring case. The first step that knows the name
-- decides, and if it offers two genes the name is ambiguous and stands for itself. Spellings that no
-- name record knows stand for one gene if they differ only in case.
CREATE OR REPLACE MACRO _base.resolve(names) AS TABLE
WITH asked AS (
    SELECT
        given.name,
        _base.without_version(given.name) AS bare,
        upper(bare) AS folded,
        coalesce(spellings.keeps_case, false) AS keeps_case
    FROM (SELECT DISTINCT name FROM query_table(names)) AS given
    LEFT JOIN _base.spellings AS spellings USING (name)
),
offers AS (
    SELECT asked.name, lexicon.gene_id, lexicon.tier, asked.bare <> lexicon.name AS is_folded
    FROM asked JOIN _base.lexicon AS lexicon USING (folded)
    WHERE NOT (asked.keeps_case AND is_folded)
    QUALIFY rank() OVER (PARTITION BY asked.name ORDER BY is_folded, lexicon.tier) = 1
),
decided AS (
    SELECT
        name, min(gene_id) AS gene_id, min(gene_id) <> max(gene_id) AS is_ambiguous,
        min(tier) AS tier, bool_or(is_folded) AS is_folded
    FROM offers
    GROUP BY name
),
usual_spellings AS (
    SELECT
        upper(_base.without_version(name)) AS folded,
        _base.without_version(coalesce(min(name) FILTER (is_measured), min(name))) AS spelling
    FROM _base.spellings
    GROUP BY ALL
    HAVING NOT bool_or(keeps_case)
)
SELECT
    asked.name,
    CASE
        WHEN decided.is_ambiguous THEN asked.bare
        ELSE coalesce(decided.gene_id, usual_spellings.spelling, asked.bare)
    END AS gene_id,
    CASE
        WHEN decided.is_ambiguous THEN 'ambiguous'
        ELSE coalesce(['id', 'symbol', 'alias'][decided.tier], 'unknown')
    END AS matched_by,
    coalesce(decided.is_folded, usual_spellings.spelling <> asked.bare, false) AS is_folded
FROM asked
LEFT JOIN decided USING (name)
LEFT JOIN usual_spellings USING (folded);
