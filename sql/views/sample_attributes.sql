-- One row: a cell of a data set's sample sheet, whether or not its column has a role in the design.
CREATE OR REPLACE VIEW sample_attributes AS
SELECT inputs.name AS dataset, unnest(samples) AS sample, attribute, unnest(cells) AS value
FROM _base.attributes
JOIN _base.inputs AS inputs USING (input_id)
WHERE inputs.is_current;
