-- One row: a distinct gene name in one of a range of inputs, as it is spelled there.
-- first_id, last_id: the inputs at both ends of the range.
CREATE OR REPLACE MACRO _base.input_names(first_id, last_id) AS TABLE
SELECT input_id, gene AS name, true AS is_measured FROM _base.genes WHERE input_id BETWEEN first_id AND last_id
UNION ALL
SELECT DISTINCT input_id, name, false
FROM (
    SELECT input_id, regulator AS name FROM _base.given_edges
    UNION ALL SELECT input_id, target FROM _base.given_edges
    UNION ALL SELECT input_id, gene FROM _base.given_annotations
    UNION ALL SELECT input_id, unnest(list_distinct([id, label])) FROM _base.given_map_genes
    UNION ALL SELECT input_id, gene FROM _base.given_promoters
    UNION ALL SELECT input_id, unnest(regulators) FROM _base.given_motifs
)
WHERE input_id BETWEEN first_id AND last_id;
