-- One row: how the term ids of one source matched. $input_id: the source.
SELECT
    count(*) AS n_terms,
    count(*) FILTER (meanings.term <> used.term) AS redirected,
    count(*) FILTER (meanings.term IS NULL) AS unknown,
    min(used.term, 3) FILTER (meanings.term IS NULL) AS unknown_examples
FROM (SELECT DISTINCT term FROM _base.given_annotations WHERE input_id = $input_id) AS used
LEFT JOIN _base.term_meanings($input_id) AS meanings ON meanings.given = used.term;
