-- One row: one of some modules, with a theme or an earlier one of them that it is like; best first.
-- $module_ids: a list. $min_jaccard: the least overlap.
WITH batch AS MATERIALIZED (SELECT unnest($module_ids::INTEGER[]) AS module_id),
own AS MATERIALIZED (
    SELECT DISTINCT module_id, gene_id
    FROM _base.members AS members JOIN batch USING (module_id)
    JOIN _base.resolved AS resolved ON resolved.name = members.gene
),
others AS (
    SELECT DISTINCT module_id AS other_id, gene_id
    FROM _base.members AS members
    JOIN _base.resolved AS resolved ON resolved.name = members.gene
    WHERE gene_id IN (SELECT gene_id FROM own)
        AND module_id IN (SELECT module_id FROM _base.placings WHERE theme_id = module_id UNION ALL FROM batch)
),
pairs AS (
    SELECT module_id, other_id, count(*) AS shared FROM own JOIN others USING (gene_id) GROUP BY ALL
)
SELECT
    pairs.module_id, other_id, other.theme_id IS NOT NULL AS is_theme,
    shared / (itself.size + other.size - shared) AS overlap
FROM pairs
JOIN _base.placings AS itself USING (module_id)
JOIN _base.placings AS other ON other.module_id = other_id
WHERE overlap >= $min_jaccard AND (is_theme OR other_id < pairs.module_id)
ORDER BY pairs.module_id, overlap DESC, other_id;
