-- One row: a version of a file that was added.
CREATE OR REPLACE VIEW inputs AS
SELECT kind, name, version, is_current, contents, release, file, sha256, options, added_at
FROM _base.inputs;
