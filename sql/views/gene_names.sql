-- One row: a gene name as some input spells it, the gene that it stands for, and how it matched.
-- A name has several rows if it means different things in different inputs.
CREATE OR REPLACE VIEW gene_names AS
SELECT DISTINCT name, gene_id, coalesce(symbol, gene_id) AS symbol, matched_by, is_folded, linked_by
FROM _base.resolved
LEFT JOIN _base.symbols USING (gene_id);
