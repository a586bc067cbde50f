-- One row: another current ontology that defines some of the same terms. $input_id: the ontology.
SELECT DISTINCT input_id, inputs.name
FROM _base.given_terms
JOIN _base.inputs AS inputs USING (input_id)
WHERE kind = 'ontology' AND input_id <> $input_id
    AND term IN (SELECT term FROM _base.given_terms WHERE input_id = $input_id);
