-- One row: an earlier table of names that mostly spells the symbols of this one in another case.
-- Their genes are joined, so the names in other inputs would not show it. $input_id: the input.
WITH symbols AS (SELECT DISTINCT input_id, symbol, upper(symbol) AS folded FROM _base.name_records)
SELECT inputs.name, min(own.symbol, 3) FILTER (own.symbol <> other.symbol) AS examples
FROM symbols AS own
JOIN symbols AS other USING (folded)
JOIN _base.inputs AS inputs ON inputs.input_id = other.input_id
WHERE own.input_id = $input_id AND other.input_id < $input_id
GROUP BY inputs.input_id, inputs.name
HAVING avg((own.symbol <> other.symbol)::INTEGER) > 0.5
ORDER BY inputs.name;
