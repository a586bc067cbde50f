-- Resolves one source's annotations and propagates them up is_a and part_of. $input_id: the source.
CREATE OR REPLACE TEMP TABLE meanings AS SELECT * FROM _base.term_meanings($input_id);

CREATE OR REPLACE TEMP TABLE direct AS
SELECT DISTINCT resolved.gene_id, meanings.term
FROM _base.given_annotations AS given
JOIN _base.input_genes AS resolved USING (input_id, gene)
JOIN meanings ON meanings.given = given.term
WHERE input_id = $input_id
    AND coalesce(evidence, '') NOT IN (SELECT unnest(excluded_evidence) FROM _base.settings);

-- Links between namespaces are not followed: each has a background of its own.
CREATE OR REPLACE TEMP TABLE closure AS
WITH RECURSIVE links AS MATERIALIZED (
    SELECT child.term AS child, parent.term AS parent
    FROM (SELECT term, namespace, unnest(parents) AS given FROM meanings WHERE given = term) AS child
    JOIN meanings AS parent USING (given, namespace)
),
reached AS (
    SELECT DISTINCT term, term AS ancestor FROM direct
    UNION
    SELECT reached.term, links.parent FROM reached JOIN links ON links.child = reached.ancestor
)
SELECT * FROM reached;

INSERT INTO _base.source_terms
SELECT $input_id, term_key, min(term_key) OVER (PARTITION BY namespace), term, name, namespace
FROM (
    SELECT
        (SELECT coalesce(max(term_key), 0) FROM _base.source_terms)
            + row_number() OVER (ORDER BY namespace, term) AS term_key,
        term, name, namespace
    FROM meanings
    WHERE given = term AND term IN (SELECT ancestor FROM closure)
);

INSERT INTO _base.gene_terms
WITH keys AS (SELECT * FROM _base.source_terms WHERE input_id = $input_id),
ancestors AS (
    SELECT closure.term, list(term_key) AS ancestor_keys
    FROM closure JOIN keys ON keys.term = closure.ancestor
    GROUP BY ALL
)
SELECT $input_id, gene_id, family_key, list_distinct(flatten(list(ancestor_keys))), list(term_key)
FROM direct JOIN keys USING (term) JOIN ancestors USING (term)
GROUP BY gene_id, family_key;
