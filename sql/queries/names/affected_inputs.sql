-- One row: an earlier input whose names may match otherwise because of this one. $input_id: the input.
SELECT other.input_id, other.name
FROM _base.inputs AS other, _base.inputs AS added
WHERE added.input_id = $input_id AND other.input_id < $input_id AND other.is_current
    AND CASE
        WHEN added.kind = 'expression' THEN other.kind IN ('network', 'annotations', 'maps')
        WHEN added.kind IN ('names', 'orthologs') THEN other.kind IN ('expression', 'network', 'annotations', 'maps')
        ELSE other.kind = 'expression' AND $input_id IN (SELECT input_id FROM _base.name_records)
    END
ORDER BY other.name;
