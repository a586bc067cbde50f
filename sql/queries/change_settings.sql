-- One row: the settings, after changing each one whose value is not null.
UPDATE _base.settings SET
    test = coalesce($test, test),
    correction = coalesce($correction, correction),
    excluded_evidence = coalesce($excluded_evidence, excluded_evidence),
    diffusion = coalesce($diffusion, diffusion),
    steps = coalesce($steps, steps)
RETURNING *;
