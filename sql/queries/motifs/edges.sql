-- One row: a regulator, and a gene whose promoter one of its motifs matches in the table motif_matches.
-- Both keep the names that they were given, so that they resolve afresh when the names change.
SELECT regulator, target, max(weight) AS weight, 0::TINYINT AS sign
FROM motif_matches
JOIN (SELECT motif_key, unnest(regulators) AS regulator FROM _base.known_motifs) USING (motif_key)
JOIN (SELECT gene_id, min(gene) AS target FROM promoters GROUP BY ALL) USING (gene_id)
GROUP BY ALL
ORDER BY ALL;
