-- One row: a condition of a module.
CREATE OR REPLACE VIEW module_conditions AS
SELECT module_id, unnest(conditions) AS condition FROM _base.modules;
