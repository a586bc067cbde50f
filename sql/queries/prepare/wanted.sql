-- One row: a current reference, with everything that its derived rows depend on, as text.
SELECT
    input_id,
    kind,
    name,
    concat_ws(
        ' ',
        (SELECT last_id FROM _base.counters WHERE name = 'resolution'),
        CASE kind
            WHEN 'network' THEN concat_ws(
                ' ', diffusion, steps,
                (SELECT list(input_id ORDER BY input_id)::VARCHAR FROM _base.prepared WHERE step = 'lexicon')
            )
            WHEN 'promoters' THEN (
                SELECT list(input_id ORDER BY input_id)::VARCHAR FROM _base.inputs WHERE is_current AND kind = 'motifs'
            )
            WHEN 'maps' THEN concat_ws(
                ' ', (SELECT list(DISTINCT input_id ORDER BY input_id)::VARCHAR FROM maps),
                (SELECT list(input_id ORDER BY input_id)::VARCHAR FROM _base.prepared WHERE step = 'lexicon')
            )
            ELSE concat_ws(
                ' ', excluded_evidence::VARCHAR,
                (SELECT list(input_id ORDER BY input_id)::VARCHAR
                    FROM _base.inputs WHERE is_current AND kind = 'ontology')
            )
        END
    ) AS basis
FROM _base.inputs, _base.settings
WHERE input_id IN (SELECT input_id FROM _base.sources) AND kind IN ('network', 'annotations', 'maps', 'promoters')
ORDER BY kind, name;
