-- One row: a gene name in one input that a spreadsheet turned into a date.
-- $input_id: the input. $pattern: how dates are written.
WITH names AS (
    SELECT name FROM _base.input_names($input_id, $input_id)
    UNION SELECT symbol FROM _base.name_records WHERE input_id = $input_id AND symbol IS NOT NULL
),
numbers AS (SELECT name FROM names WHERE regexp_full_match(name, '\d+'))
SELECT name FROM names WHERE regexp_full_match(name, $pattern)
UNION
-- A date shown as a number is a count of days since 1900. Among Entrez ids it cannot be told.
SELECT name FROM numbers
WHERE (SELECT bool_and(try_cast(name AS DOUBLE) BETWEEN 36526 AND 51135) FROM numbers)
    AND (SELECT count(*) FROM numbers) < (SELECT count(*) FROM names) / 2
ORDER BY name;
