-- One row: a name by which a box of a map joins a gene. An id that a table of names knows decides.
-- Otherwise the id and the label both stand, and a data set is joined by the one that it uses.
CREATE OR REPLACE VIEW _base.map_names AS
WITH named AS (
    SELECT input_id, reading, term, shape, unnest(
        CASE WHEN matched_by IN ('id', 'symbol') THEN [id] ELSE [id, label] END
    ) AS name
    FROM _base.given_map_genes JOIN _base.readings USING (input_id)
    LEFT JOIN (SELECT reading, name AS id, matched_by FROM _base.resolved) USING (reading, id)
)
SELECT DISTINCT input_id, term, shape, name, gene_id FROM named JOIN _base.resolved USING (reading, name);
