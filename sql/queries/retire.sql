-- Marks an input as superseded. $input_id: the input.
-- Its record stays. So does a data set's content, which earlier runs rest on.
UPDATE _base.inputs SET is_current = false WHERE input_id = $input_id;
DELETE FROM _base.name_records WHERE input_id = $input_id;
DELETE FROM _base.given_orthologs WHERE input_id = $input_id;
DELETE FROM _base.given_edges WHERE input_id = $input_id;
DELETE FROM _base.given_terms WHERE input_id = $input_id;
DELETE FROM _base.given_annotations WHERE input_id = $input_id;
DELETE FROM _base.given_promoters WHERE input_id = $input_id;
DELETE FROM _base.given_motifs WHERE input_id = $input_id;
DELETE FROM _base.given_map_genes WHERE input_id = $input_id;
DELETE FROM _base.map_shapes WHERE input_id = $input_id;
DELETE FROM _base.map_lines WHERE input_id = $input_id;
