-- One row: a distinct gene name in one input, as it is spelled there. wanted_id: the input.
CREATE OR REPLACE MACRO _base.input_names(wanted_id) AS TABLE
SELECT gene AS name, true AS is_measured FROM _base.genes WHERE input_id = wanted_id
UNION SELECT regulator, false FROM _base.given_edges WHERE input_id = wanted_id
UNION SELECT target, false FROM _base.given_edges WHERE input_id = wanted_id
UNION SELECT gene, false FROM _base.given_annotations WHERE input_id = wanted_id
UNION SELECT unnest(list_distinct([id, label])), false FROM _base.given_map_genes WHERE input_id = wanted_id
UNION SELECT gene, false FROM _base.given_promoters WHERE input_id = wanted_id
UNION SELECT unnest(regulators), false FROM _base.given_motifs WHERE input_id = wanted_id;
