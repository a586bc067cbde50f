-- One row: an input with name records, in the order in which they enter the lexicon.
SELECT input_id
FROM (SELECT input_id, min(authority) AS authority FROM _base.name_records GROUP BY ALL)
JOIN _base.inputs USING (input_id)
ORDER BY authority, name, kind;
