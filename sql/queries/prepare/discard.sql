-- Deletes what was derived from one reference. $input_id: the reference.
DELETE FROM _base.prepared WHERE input_id = $input_id AND step = 'reference';
DELETE FROM _base.annotated WHERE input_id = $input_id;
DELETE FROM _base.edges WHERE input_id = $input_id;
DELETE FROM _base.kernels WHERE input_id = $input_id;
DELETE FROM _base.routes WHERE input_id = $input_id;
DELETE FROM _base.regulators WHERE input_id = $input_id;
DELETE FROM _base.source_terms WHERE input_id = $input_id;
DELETE FROM _base.gene_terms WHERE input_id = $input_id;
DELETE FROM _base.enrichment WHERE input_id = $input_id;
DELETE FROM _base.motif_sites WHERE input_id = $input_id;
DELETE FROM _base.motifs WHERE input_id = $input_id;
DELETE FROM _base.scored WHERE input_id = $input_id;
DELETE FROM _base.set_activities WHERE input_id = $input_id;
