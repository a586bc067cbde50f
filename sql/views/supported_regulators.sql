-- One row: a regulator that is significant for a module in a network, and whose motif the module has too.
-- A network that was made from the motifs is not independent evidence, and does not count.
CREATE OR REPLACE VIEW supported_regulators AS
WITH by_motif AS (
    SELECT module_id, gene_id AS regulator, arg_min(motif, (log_p, motif)) AS motif
    FROM (SELECT module_id, motif, log_p, unnest(motif_keys) AS motif_key FROM _base.motifs)
    JOIN (SELECT motif_key, input_id, unnest(regulators) AS gene FROM _base.known_motifs) USING (motif_key)
    JOIN _base.input_genes USING (input_id, gene)
    GROUP BY ALL
)
SELECT module_id, network, regulator, symbol, rank, motif
FROM regulators JOIN by_motif USING (module_id, regulator)
WHERE p_adjusted <= _base.significant()
    AND network NOT IN (
        SELECT name FROM _base.inputs WHERE is_current AND kind = 'network' AND contains(options, 'scan_p_value')
    );
