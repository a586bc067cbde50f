-- One row: how the term ids of one source matched. $input_id: the source.
SELECT
    count(*) AS n_terms,
    count(*) FILTER (meanings.term <> used.term) AS redirected,
    count(*) FILTER (meanings.term IS NULL AND is_obsolete) AS obsolete,
    count(*) FILTER (meanings.term IS NULL AND NOT is_obsolete) AS absent,
    min(used.term, 3) FILTER (meanings.term IS NULL AND is_obsolete) AS obsolete_examples,
    min(used.term, 3) FILTER (meanings.term IS NULL AND NOT is_obsolete) AS absent_examples
FROM (
    SELECT
        term,
        term IN (SELECT unnest(list_append(alt_ids, term)) FROM _base.given_terms WHERE is_obsolete)
            AS is_obsolete
    FROM (SELECT DISTINCT term FROM _base.given_annotations WHERE input_id = $input_id)
) AS used
LEFT JOIN _base.term_meanings($input_id) AS meanings ON meanings.given = used.term;
