-- One row: an edge between resolved genes. sign is 1 (activates), -1 (represses) or 0 (unknown).
CREATE OR REPLACE VIEW regulations AS
SELECT inputs.name AS network, regulator, target, weight, sign
FROM _base.edges
JOIN _base.inputs AS inputs USING (input_id);
