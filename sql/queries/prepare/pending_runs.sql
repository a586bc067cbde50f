-- One row: a data set and a reference, with the runs that have not been annotated with it.
SELECT runs.input_id AS dataset_id, inputs.input_id AS reference_id, inputs.kind, list(run_id) AS run_ids
FROM _base.runs AS runs
JOIN _base.sources AS inputs ON inputs.kind IN ('network', 'annotations', 'maps', 'promoters')
ANTI JOIN _base.annotated AS annotated
    ON annotated.run_id = runs.run_id AND annotated.input_id = inputs.input_id
GROUP BY ALL
ORDER BY ALL;
