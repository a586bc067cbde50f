-- Stores all maps as the gene sets of one source. $input_id: the source.
INSERT INTO _base.source_terms
SELECT $input_id, last_key + row_number() OVER (ORDER BY term), last_key + 1, term, name, 'pathway_map'
FROM maps, (SELECT coalesce(max(term_key), 0) AS last_key FROM _base.source_terms);

INSERT INTO _base.gene_terms
SELECT $input_id, gene_id, family_key, list(DISTINCT term_key) AS term_keys, term_keys
FROM _base.map_names
SEMI JOIN maps USING (input_id, term)
JOIN (SELECT term, term_key, family_key FROM _base.source_terms WHERE input_id = $input_id) USING (term)
GROUP BY gene_id, family_key;
