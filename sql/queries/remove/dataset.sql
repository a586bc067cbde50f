-- Deletes one version of a data set, once its runs are gone. $input_id: that version.
DELETE FROM _base.genes WHERE input_id = $input_id;
DELETE FROM _base.tested WHERE input_id = $input_id;
DELETE FROM _base.questions WHERE input_id = $input_id;
DELETE FROM _base.answers WHERE input_id = $input_id;
DELETE FROM _base.samples WHERE input_id = $input_id;
DELETE FROM _base.attributes WHERE input_id = $input_id;
DELETE FROM _base.combined WHERE input_id = $input_id;
DELETE FROM _base.points WHERE input_id = $input_id;
DELETE FROM _base.left_out WHERE input_id = $input_id;
DELETE FROM _base.datasets WHERE input_id = $input_id;
DELETE FROM _base.inputs WHERE input_id = $input_id;
