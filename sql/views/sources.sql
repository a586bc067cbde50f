-- One row: a current input, as its results name it. All maps are one source, so that they are tested as
-- one family; what is derived from them is kept under the id of the latest.
CREATE OR REPLACE VIEW _base.sources AS
SELECT input_id, kind, name FROM _base.inputs WHERE is_current AND kind <> 'maps'
UNION ALL
SELECT max(input_id), kind, 'maps' FROM _base.inputs WHERE is_current AND kind = 'maps' GROUP BY kind;
