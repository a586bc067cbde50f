-- One row: a term that a gene is directly annotated with. $gene_id.
SELECT terms.name, term, namespace, inputs.name AS source
FROM (SELECT DISTINCT unnest(direct_keys) AS term_key FROM _base.gene_terms WHERE gene_id = $gene_id)
JOIN _base.source_terms AS terms USING (term_key)
JOIN _base.sources AS inputs USING (input_id)
ORDER BY source, namespace, terms.name;
