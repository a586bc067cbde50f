-- One row: an input or a run that was read from a file. Sample sheets, gene models, gene lists and
-- imported modules are recorded among the options. $file: the file's name. $sha256: its hash.
SELECT name
FROM _base.inputs
WHERE lower(file) = lower($file) OR sha256 = $sha256 OR contains(options, $sha256)
UNION ALL
SELECT 'run ' || run_id
FROM _base.runs
WHERE contains(params, $sha256) OR lower(params ->> 'file') = lower($file)
ORDER BY name;
