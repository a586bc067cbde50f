-- One row: how the names of one input are read, if it has any. $input_id: the input.
SELECT
    organisms.name AS organism, has_orthologs, is_recased, platform, inputs.name AS platform_name,
    (SELECT count(*) FROM _base.organisms) AS n_organisms,
    EXISTS (FROM _base.numberings) AS knows_numbers
FROM _base.readings AS readings
LEFT JOIN _base.organisms AS organisms USING (organism)
LEFT JOIN _base.inputs AS inputs ON inputs.input_id = platform
WHERE readings.input_id = $input_id;
