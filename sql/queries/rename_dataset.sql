-- Renames a data set, with all its versions and the jobs that read them.
-- $old and $new: its names. $file: the name that the current version's file has now.
UPDATE _base.inputs SET name = $new, file = CASE WHEN is_current THEN $file ELSE file END
WHERE kind = 'expression' AND name = $old;
UPDATE _base.jobs SET name = $new WHERE kind = 'expression' AND name = $old;
