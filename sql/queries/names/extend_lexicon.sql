-- Adds the name records of one source to the lexicon. $input_id, $side: the source. $organism: whose they are.
-- A record that names a gene of that organism joins it; any other starts a gene under its own id.
CREATE OR REPLACE TEMP TABLE offered AS
WITH records AS (SELECT * FROM _base.name_records WHERE input_id = $input_id AND side = $side),
names AS (
    -- Where the symbol serves as the id, it has only a symbol's standing. A table of orthologues
    -- (authority 5) is seldom as old as the table of names, so its accessions count for more.
    SELECT id, id AS name, if(id = symbol, 2, 1) AS tier, if(id = symbol AND authority = 5, 2, 0) AS trust FROM records
    UNION ALL SELECT id, unnest(other_ids), 1, 1 FROM records
    UNION ALL SELECT id, symbol, 2, 2 FROM records WHERE symbol IS NOT NULL
    UNION ALL SELECT id, unnest(aliases), 3, 3 FROM records
)
SELECT
    names.*,
    -- A number in a map (authority 4) may be a probe's, which has nothing to do with that Entrez id.
    trust = 1 AND authority = 4 AS is_key,
    is_key AND name NOT GLOB '*[!0-9]*' AS is_local,
    id IN (SELECT id FROM records WHERE authority = 5 AND len(other_ids) > 0) AS shuns_aliases
FROM names, (SELECT min(authority) AS authority FROM records)
WHERE name <> '';

INSERT INTO record_genes
-- Names that several records share, in any case, such as a probe of two genes.
WITH shared AS (SELECT upper(name) AS folded FROM offered WHERE tier < 3 GROUP BY ALL HAVING min(id) <> max(id)),
offered_names AS (
    SELECT DISTINCT 0 AS reading, name, $organism AS organism, 0 AS platform, false AS is_recased
    FROM offered WHERE NOT is_local AND EXISTS (FROM _base.lexicon WHERE organism = $organism)
),
matches AS (
    SELECT offered.id, found.gene_id
    FROM offered JOIN _base.resolve_as('offered_names') AS found USING (name)
    -- Aliases are shared too freely to tie two records together, unless one is the other's id.
    WHERE (found.matched_by = 'id' OR (found.matched_by IN ('symbol', 'alias') AND offered.tier < 3))
        AND NOT ((offered.trust > 0 OR found.is_folded) AND upper(name) IN (FROM shared))
        AND NOT (found.matched_by = 'alias' AND shuns_aliases)
        AND NOT (is_local OR is_foreign)
    QUALIFY rank() OVER (
        PARTITION BY offered.id ORDER BY found.matched_by = 'alias', found.is_folded, offered.trust
    ) = 1
),
links AS (SELECT id, min(gene_id) AS gene_id FROM matches GROUP BY id HAVING min(gene_id) = max(gene_id))
SELECT $input_id, $side, id, $organism, coalesce(links.gene_id, _base.without_version(id))
FROM (SELECT DISTINCT id FROM offered) LEFT JOIN links USING (id);

-- The record with an empty id lists the probes of no gene, each of which stands for itself.
CREATE OR REPLACE TEMP TABLE record_names AS
SELECT _base.without_version(name) AS name, tier, is_key, is_local, if(id = '', name, gene_id) AS gene_id
FROM offered JOIN (FROM record_genes WHERE input_id = $input_id AND side = $side) USING (id);

-- A name that a higher authority gave as an id or symbol keeps that meaning.
INSERT INTO _base.lexicon (name, folded, tier, gene_id, organism, platform)
SELECT name, upper(name), min(tier), gene_id, $organism, if(bool_or(is_key), $input_id, 0)
FROM record_names
WHERE is_local OR name NOT IN (
    SELECT name FROM _base.lexicon WHERE tier < 3 AND organism = $organism AND (platform = 0 OR name GLOB '*[!0-9]*')
)
GROUP BY name, gene_id, is_local;

INSERT INTO own_symbols
SELECT $organism, gene_id, min(name)
FROM record_names
WHERE tier = 2 AND gene_id NOT IN (SELECT gene_id FROM own_symbols WHERE organism = $organism)
GROUP BY gene_id;
