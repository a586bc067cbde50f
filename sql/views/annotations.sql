-- One row: a gene and a term that it has in one source, directly or through a more specific term.
-- Annotations with evidence that the settings exclude are not here.
CREATE OR REPLACE VIEW annotations AS
SELECT inputs.name AS source, gene_id, term, list_contains(direct_keys, term_key) AS is_direct
FROM (SELECT gene_id, direct_keys, unnest(term_keys) AS term_key FROM _base.gene_terms)
JOIN _base.source_terms USING (term_key)
JOIN _base.sources AS inputs USING (input_id);
