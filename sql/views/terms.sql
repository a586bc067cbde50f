-- One row: a term of an ontology that is not obsolete, or a named gene set.
CREATE OR REPLACE VIEW terms AS
SELECT DISTINCT ON (term) term, terms.name, namespace
FROM _base.given_terms AS terms
JOIN _base.inputs AS inputs USING (input_id)
WHERE NOT is_obsolete
ORDER BY term, inputs.kind <> 'ontology', inputs.name;
