-- One row: a regulator, and a gene whose promoter one of its motifs matches in the table motif_matches.
SELECT regulator, gene_id AS target, max(weight) AS weight, 0::TINYINT AS sign
FROM motif_matches
JOIN (SELECT motif_key, unnest(regulators) AS regulator FROM _base.known_motifs) USING (motif_key)
GROUP BY ALL
ORDER BY ALL;
