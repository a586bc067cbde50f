-- Deletes one data set's model in SQL, and the activities that came of it. $input_id: the data set.
DELETE FROM _base.scorable WHERE input_id = $input_id;
DELETE FROM _base.backgrounds WHERE input_id = $input_id;
DELETE FROM _base.model_axes WHERE input_id = $input_id;
DELETE FROM _base.contrasts WHERE input_id = $input_id;
DELETE FROM _base.scored WHERE dataset_id = $input_id;
DELETE FROM _base.set_activities WHERE dataset_id = $input_id;
