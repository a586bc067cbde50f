-- One row: an input behind a report: its data set ($input_id), or a current reference.
SELECT input_id, kind, name, version, contents, release, file
FROM _base.inputs
WHERE input_id = $input_id OR (is_current AND kind <> 'expression')
ORDER BY kind <> 'expression', input_id;
