-- One row: a shape of one of the maps, with those of its genes that a data set measured.
-- $terms: a list of maps. $input_id: the data set.
WITH chosen AS (SELECT input_id, term FROM maps WHERE term IN (SELECT unnest($terms))),
measured AS (
    SELECT input_id, term, shape, list(DISTINCT gene_id ORDER BY gene_id) AS gene_ids
    FROM _base.map_names SEMI JOIN chosen USING (input_id, term)
    WHERE gene_id IN (SELECT gene_id FROM _base.dataset_genes WHERE input_id = $input_id)
    GROUP BY ALL
),
sizes AS (SELECT input_id, term, shape, count(*) AS n_genes FROM _base.given_map_genes GROUP BY ALL)
SELECT term, role, form, x, y, width, height, label, coalesce(gene_ids, []) AS gene_ids, coalesce(n_genes, 0) AS n_genes
FROM _base.map_shapes AS shapes
SEMI JOIN chosen USING (input_id, term)
LEFT JOIN measured USING (input_id, term, shape)
LEFT JOIN sizes USING (input_id, term, shape)
ORDER BY term, shape;
