-- The id of the current input of this kind and name. An unknown name is an error, never an empty result.
CREATE OR REPLACE MACRO _base.input_named(wanted_kind, wanted_name) AS (
    SELECT coalesce(
        max(input_id) FILTER (inputs.name = wanted_name),
        error(concat(
            'This store has no ', replace(wanted_kind, 'expression', 'data set'),
            ' named "', wanted_name, '". It has: ',
            coalesce(string_agg(inputs.name, ', ' ORDER BY inputs.name), 'none'), '.'
        ))
    )
    FROM _base.inputs AS inputs
    WHERE inputs.is_current AND inputs.kind = wanted_kind
);
