-- Adds the name records of one input to the lexicon. $input_id: the input.
-- A record that names a gene already there joins it; any other starts a gene under its own id.
CREATE OR REPLACE TEMP TABLE record_names AS
WITH records AS (SELECT * FROM _base.name_records WHERE input_id = $input_id),
offered AS (
    -- Where the symbol serves as the id, it has only a symbol's standing.
    SELECT id, id AS name, CASE WHEN id = symbol THEN 2 ELSE 1 END AS tier, 0 AS trust FROM records
    UNION ALL SELECT id, unnest(other_ids), 1, 1 FROM records
    UNION ALL SELECT id, symbol, 2, 2 FROM records WHERE symbol IS NOT NULL
    UNION ALL SELECT id, unnest(aliases), 3, 3 FROM records
),
-- Names that several records share, in any case, such as a probe of two genes.
shared AS (SELECT upper(name) AS folded FROM offered WHERE tier < 3 GROUP BY ALL HAVING min(id) <> max(id)),
-- A number in a map (authority 4) may be a probe's, which has nothing to do with that Entrez id.
local_numbers AS (
    SELECT name FROM (SELECT unnest(other_ids) AS name FROM records WHERE authority = 4)
    WHERE regexp_full_match(name, '\d+')
),
matches AS (
    SELECT offered.id, found.gene_id
    FROM offered JOIN _base.resolve('offered') AS found USING (name)
    -- Aliases are shared too freely to tie two records together, unless one is the other's id.
    WHERE (found.matched_by = 'id' OR (found.matched_by IN ('symbol', 'alias') AND offered.tier < 3))
        AND NOT ((offered.trust > 0 OR found.is_folded) AND upper(name) IN (FROM shared))
        AND NOT (offered.trust = 1 AND name IN (FROM local_numbers))
    QUALIFY rank() OVER (
        PARTITION BY offered.id ORDER BY found.matched_by = 'alias', found.is_folded, offered.trust
    ) = 1
),
links AS (SELECT id, min(gene_id) AS gene_id FROM matches GROUP BY id HAVING min(gene_id) = max(gene_id))
SELECT
    _base.without_version(name) AS name,
    tier,
    offered.name IN (FROM local_numbers) AS is_local,
    coalesce(links.gene_id, _base.without_version(id)) AS gene_id
FROM offered LEFT JOIN links USING (id);

-- A name that a higher authority gave as an id or symbol keeps that meaning, but a number that
-- a map gives to another gene becomes ambiguous.
INSERT INTO _base.lexicon
SELECT name, upper(name), min(tier), gene_id
FROM record_names
WHERE is_local OR name NOT IN (SELECT name FROM _base.lexicon WHERE tier < 3)
GROUP BY name, gene_id;

INSERT INTO _base.symbols
SELECT gene_id, min(name)
FROM record_names
WHERE tier = 2 AND gene_id NOT IN (SELECT gene_id FROM _base.symbols)
GROUP BY gene_id;
