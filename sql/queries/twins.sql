-- One row: a data set that was read from the same bytes in the same way, unless the name is already taken.
-- $name, $sha256 and $options: those of a table that is about to be added.
SELECT name, file
FROM _base.inputs
WHERE kind = 'expression' AND is_current AND sha256 = $sha256 AND options = $options
    AND $name NOT IN (SELECT name FROM _base.inputs WHERE kind = 'expression')
ORDER BY input_id;
