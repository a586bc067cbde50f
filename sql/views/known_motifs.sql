-- One row: a known motif. Keys count from 0, in an order that does not depend on that of adding.
CREATE OR REPLACE VIEW _base.known_motifs AS
SELECT
    (row_number() OVER (ORDER BY inputs.name, place) - 1)::INTEGER AS motif_key,
    input_id, motifs.name, regulators, counts, is_consensus
FROM _base.given_motifs AS motifs JOIN _base.inputs AS inputs USING (input_id);
