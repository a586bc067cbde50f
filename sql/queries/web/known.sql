-- One row: one of some names, the gene that it stands for, and whether the catalog knows it. $names: a list.
WITH typed AS (SELECT unnest($names::VARCHAR[]) AS name)
SELECT
    name, gene_id, matched_by,
    matched_by IN ('id', 'symbol', 'alias') OR gene_id IN (SELECT gene_id FROM _base.resolved) AS is_known
FROM _base.resolve('typed')
ORDER BY name;
