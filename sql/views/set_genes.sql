-- One row: a gene of one of the reference_sets, with its weight: an edge's sign, or else 1.
CREATE OR REPLACE VIEW _base.set_genes AS
SELECT input_id, set_key, target AS gene_id, (CASE WHEN is_signed THEN sign ELSE 1 END)::DOUBLE AS weight
FROM _base.edges JOIN _base.reference_sets USING (input_id)
WHERE set_key = regulator_index AND (sign <> 0 OR NOT is_signed)
UNION ALL
SELECT input_id, unnest(term_keys), gene_id, 1 FROM _base.gene_terms;
