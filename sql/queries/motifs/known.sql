-- One row: a known motif, in order of key.
SELECT * FROM _base.known_motifs ORDER BY motif_key;
