-- One row: a pathway map. Where several inputs have the same map, the last by name gives it.
CREATE OR REPLACE VIEW maps AS
SELECT DISTINCT ON (term) term, terms.name, inputs.name AS input, input_id
FROM _base.given_terms AS terms
JOIN _base.inputs AS inputs USING (input_id)
WHERE kind = 'maps'
ORDER BY term, inputs.name DESC;
