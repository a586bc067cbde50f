-- One row: a line of one of the maps. $terms: a list of maps.
SELECT DISTINCT term, xs, ys, head, tail, is_dashed
FROM _base.map_lines SEMI JOIN maps USING (input_id, term)
WHERE term IN (SELECT unnest($terms))
ORDER BY ALL;
