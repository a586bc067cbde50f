-- One row: a module of a data set's latest runs, and its family. family_id is the leading module,
-- and jaccard is this module's overlap with the one that it joined. One that adds nothing is folded.
CREATE OR REPLACE VIEW families AS
SELECT inputs.name AS dataset, family_id, family_rank, module_id, jaccard, is_folded
FROM _base.families
JOIN _base.inputs AS inputs USING (input_id)
WHERE inputs.is_current;
