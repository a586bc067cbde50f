-- One row: the settings behind `enrichment`, `enrich` and `snapshots`. `modstore annotate` changes them.
CREATE OR REPLACE VIEW settings AS
SELECT test, correction, excluded_evidence, diffusion, steps FROM _base.settings;
