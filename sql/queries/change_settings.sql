-- One row: the settings, after changing each one whose value is not null.
-- Enrichment under another test or correction is dropped, for the next refresh to make again.
CREATE OR REPLACE TEMP TABLE outdated AS
SELECT input_id
FROM _base.inputs, _base.settings
WHERE kind IN ('annotations', 'maps') AND (test <> $test OR correction <> $correction);

DELETE FROM _base.enrichment WHERE input_id IN (FROM outdated);
DELETE FROM _base.annotated WHERE input_id IN (FROM outdated);

UPDATE _base.settings SET
    test = coalesce($test, test),
    correction = coalesce($correction, correction),
    excluded_evidence = coalesce($excluded_evidence, excluded_evidence),
    diffusion = coalesce($diffusion, diffusion),
    steps = coalesce($steps, steps)
RETURNING *;
