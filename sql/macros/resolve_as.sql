-- One row: a name in one reading, and the gene that it stands for. This is the only place where names resolve.
-- names: the name of a table of distinct reading and name, with that reading's organism, platform and is_recased.
--
-- Order: id, symbol, alias; then the same three, ignoring case. The first step that knows the name
-- decides, and if it offers two genes the name is ambiguous and stands for itself. Spellings that no
-- name record knows stand for one gene if they differ only in case.
CREATE OR REPLACE MACRO _base.resolve_as(names) AS TABLE
WITH asked AS MATERIALIZED (
    SELECT
        given.*, _base.without_version(given.name) AS bare,
        coalesce(spellings.keeps_case, false) AS keeps_case, coalesce(has_orthologs, false) AS has_orthologs
    FROM query_table(names) AS given
    LEFT JOIN _base.spellings AS spellings USING (name)
    LEFT JOIN _base.organisms USING (organism)
),
parts AS MATERIALIZED (SELECT *, _base.without_version(unnest(_base.name_parts(name))) AS part FROM asked),
offers AS (
    SELECT
        reading, parts.name, gene_id, tier, linked_by, part <> lexicon.name AS is_folded,
        lexicon.organism <> parts.organism AS is_foreign
    FROM parts JOIN _base.lexicon AS lexicon ON lexicon.folded = upper(part)
    WHERE NOT (keeps_case AND is_folded)
        AND (NOT is_foreign OR (tier = 1 AND NOT is_folded))
        AND (lexicon.platform = parts.platform OR part GLOB '*[!0-9]*')
        AND NOT (lexicon.platform > 0 AND gene_id = part AND part NOT GLOB '*[!0-9]*')  -- A probe of no gene.
        -- One organism's alias is often another's symbol for an unrelated gene. Someone who types
        -- in lower case (reading -1) means no other organism by it.
        AND NOT (is_recased AND tier = 3 AND NOT (reading = -1 AND part = lower(part)))
    QUALIFY rank() OVER (
        PARTITION BY reading, parts.name ORDER BY is_foreign, part <> bare, is_folded AND NOT is_recased, tier, is_folded
    ) = 1
),
decided AS (
    SELECT
        reading, name, min(gene_id) AS gene_id, min(gene_id) <> max(gene_id) AS is_ambiguous, min(tier) AS tier,
        min(linked_by) AS linked_by, bool_or(is_folded) AS is_folded, bool_or(is_foreign) AS is_foreign
    FROM offers
    GROUP BY ALL
),
usual_spellings AS (
    SELECT
        upper(_base.without_version(name)) AS folded,
        _base.without_version(coalesce(min(name) FILTER (is_measured), min(name))) AS spelling
    FROM _base.spellings
    WHERE NOT is_apart
    GROUP BY ALL
    HAVING NOT bool_or(keeps_case)
),
-- Genes with no better id than their Entrez id, for which a probe with the same number must not pass.
numbered_genes AS (SELECT name FROM _base.lexicon WHERE platform = 0 AND name = gene_id AND name NOT GLOB '*[!0-9]*'),
-- Of the parts of a name, the only one that some input uses alone stands for it.
as_spelled AS (
    SELECT
        reading, name,
        CASE WHEN count(*) FILTER (part <> bare) = 1 THEN min(spelling) FILTER (part <> bare) ELSE min(spelling) FILTER (part = bare) END AS spelling
    FROM (
        SELECT DISTINCT reading, name, bare, part, spelling
        FROM parts ANTI JOIN decided USING (reading, name) JOIN usual_spellings ON folded = upper(part)
        WHERE NOT has_orthologs
    )
    GROUP BY ALL
)
SELECT
    reading,
    name,
    CASE
        WHEN NOT is_ambiguous THEN decided.gene_id
        WHEN platform <> 0 AND bare IN (FROM numbered_genes) THEN 'probe ' || bare
        ELSE coalesce(spelling, bare)
    END AS gene_id,
    CASE WHEN is_ambiguous THEN 'ambiguous' ELSE coalesce(['id', 'symbol', 'alias'][tier], 'unknown') END AS matched_by,
    coalesce(decided.is_folded, spelling <> bare AND upper(spelling) = upper(bare), false) AS is_folded,
    CASE WHEN is_ambiguous THEN NULL ELSE linked_by END AS linked_by,
    coalesce(is_foreign, false) AS is_foreign
FROM asked
LEFT JOIN decided USING (reading, name)
LEFT JOIN as_spelled USING (reading, name);
