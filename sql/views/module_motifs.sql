-- One row: a motif that a module's promoters have more often than those of the other measured genes,
-- at an adjusted p of 0.01: a word or dyad that was found in them, or a known motif tested as it is.
CREATE OR REPLACE VIEW module_motifs AS
SELECT
    module_id,
    inputs.name AS promoters,
    motifs.kind,
    motif,
    hits,
    drawn AS module_size,
    marked AS n_promoters,
    total AS background_size,
    fold,
    exp(log_p) AS p_value,
    log_p / ln(10) AS log10_p,
    exp(log_p_adjusted) AS p_adjusted,
    log_p_adjusted / ln(10) AS log10_p_adjusted,
    nullif(array_to_string(list_transform(motif_keys, lambda key: names[key + 1]), ', '), '') AS known_as,
    words,
    matrix
FROM _base.motifs AS motifs
JOIN _base.inputs AS inputs USING (input_id)
CROSS JOIN (SELECT list(name ORDER BY motif_key) AS names FROM _base.known_motifs);
