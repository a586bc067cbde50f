-- One row: a data set, with the number of modules in its latest runs.
SELECT
    inputs.name AS dataset, inputs.version, inputs.contents,
    (SELECT max(created_at) FROM _base.runs AS runs WHERE runs.input_id = inputs.input_id) AS mined_at,
    (SELECT count(*) FROM _base.families AS families WHERE families.input_id = inputs.input_id) AS n_modules
FROM _base.inputs AS inputs
WHERE kind = 'expression' AND is_current
ORDER BY mined_at DESC, dataset;
