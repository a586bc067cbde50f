-- One row: a table of names, or one organism's side of a table of orthologues, in the order in which
-- they enter the lexicon.
SELECT input_id, side, name
FROM (SELECT input_id, side, min(authority) AS authority FROM _base.name_records GROUP BY ALL)
JOIN _base.inputs USING (input_id)
ORDER BY authority, name, kind, side;
