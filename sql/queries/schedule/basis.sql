-- One row: text that changes when the references do, and text that also changes with the settings
-- or the meaning of a gene name.
SELECT
    coalesce(string_agg(input_id, ',' ORDER BY input_id), '') AS reference_ids,
    concat_ws(
        ' ',
        reference_ids,
        (SELECT settings FROM _base.settings AS settings),
        (SELECT last_id FROM _base.counters WHERE name = 'resolution')
    ) AS basis
FROM _base.inputs
WHERE is_current AND kind <> 'expression';
