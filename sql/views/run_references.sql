-- One row: a run, and a reference that its gene ids, enrichment, regulators or motifs now rest on.
CREATE OR REPLACE VIEW run_references AS
SELECT run_id, kind, name, inputs.version, release, sha256, annotated_at
FROM _base.annotated JOIN _base.inputs AS inputs USING (input_id)
WHERE kind <> 'maps'
UNION ALL
SELECT run_id, kind, name, inputs.version, release, sha256, greatest(created_at, added_at)
FROM _base.runs, _base.inputs AS inputs
WHERE is_current AND kind IN ('names', 'orthologs', 'ontology', 'motifs', 'maps');
