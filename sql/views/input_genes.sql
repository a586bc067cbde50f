-- One row: an input, a name, and the gene that the name stands for there. Join it on both input_id and gene:
-- it has the names of all inputs that are read alike.
CREATE OR REPLACE VIEW _base.input_genes AS
SELECT input_id, name AS gene, gene_id, matched_by, is_folded, linked_by
FROM _base.readings JOIN _base.resolved USING (reading);
