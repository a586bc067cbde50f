-- One row: a data set, and a network or source of annotations whose sets have not been scored in it.
SELECT scorable.input_id AS dataset_id, inputs.input_id AS reference_id
FROM _base.scorable AS scorable
JOIN _base.sources AS inputs ON inputs.kind IN ('network', 'annotations', 'maps')
ANTI JOIN _base.scored AS scored ON scored.input_id = inputs.input_id AND scored.dataset_id = scorable.input_id
ORDER BY ALL;
