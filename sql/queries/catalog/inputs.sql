-- One row: a current input, in the order added.
SELECT kind, name, version, contents, release, file, added_at
FROM _base.inputs
WHERE is_current
ORDER BY input_id;
