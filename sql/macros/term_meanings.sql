-- One row: a term id that one source may use, and the live term that it means. source_id: the source.
-- A source that lists its own sets uses those; any other uses the store's ontologies, where an
-- alt_id means its term, and an obsolete term its replacement if it has exactly one.
CREATE OR REPLACE MACRO _base.term_meanings(source_id) AS TABLE
WITH RECURSIVE vocabulary AS MATERIALIZED (
    SELECT terms.*
    FROM _base.given_terms AS terms JOIN _base.inputs AS inputs USING (input_id)
    WHERE CASE
        WHEN source_id IN (SELECT input_id FROM _base.given_terms) THEN input_id = source_id
        ELSE inputs.kind = 'ontology'
    END
),
redirects AS MATERIALIZED (
    SELECT unnest(alt_ids) AS given, term FROM vocabulary
    UNION SELECT term, replaced_by[1] FROM vocabulary WHERE is_obsolete AND len(replaced_by) = 1
),
meanings AS (
    SELECT term AS given, term FROM vocabulary WHERE NOT is_obsolete
    UNION
    SELECT redirects.given, meanings.term FROM redirects JOIN meanings ON meanings.given = redirects.term
)
SELECT given, term, name, namespace, parents
FROM meanings JOIN vocabulary USING (term)
WHERE NOT is_obsolete;
