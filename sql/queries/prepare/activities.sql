-- Stores the activities of one reference's sets in one data set. $reference_id, $dataset_id.
-- A term of an ontology with more than 500 measured genes is no pathway, and is left out.
-- The sums are several times as quick when each set's genes come together, from tables of known size.
CREATE OR REPLACE TEMP TABLE scored_sets AS
WITH ontology_terms AS (
    SELECT term_key FROM _base.source_terms
    WHERE input_id = $reference_id AND term IN (
        SELECT term FROM _base.given_terms JOIN _base.inputs USING (input_id) WHERE kind = 'ontology'
    )
),
members AS MATERIALIZED (
    SELECT set_key, gene_id, weight
    FROM _base.set_genes
    WHERE input_id = $reference_id
        AND gene_id IN (SELECT gene_id FROM _base.dataset_genes WHERE input_id = $dataset_id)
)
SELECT * FROM members
WHERE set_key IN (
    SELECT set_key FROM members GROUP BY ALL
    HAVING count(*) >= 5 AND (count(*) <= 500 OR set_key NOT IN (FROM ontology_terms))
)
ORDER BY set_key;

CREATE OR REPLACE TEMP TABLE scored_genes AS
SELECT * FROM _base.dataset_genes SEMI JOIN scored_sets USING (gene_id) WHERE input_id = $dataset_id;

INSERT INTO _base.set_activities SELECT $reference_id, * FROM _base.activity_of('scored_sets', 'scored_genes');
INSERT INTO _base.scored VALUES ($reference_id, $dataset_id);
