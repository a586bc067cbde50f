-- One row: one of some names, in their order, with the gene that it stands for, or else the problem
-- and the genes that it could mean. $names: a list without repeats.
WITH typed AS (SELECT unnest($names::VARCHAR[]) AS name, generate_subscripts($names::VARCHAR[], 1) AS place),
found AS MATERIALIZED (FROM _base.resolve('typed')),
judged AS (
    SELECT *, CASE
        WHEN matched_by = 'ambiguous' THEN 'ambiguous'
        WHEN matched_by = 'unknown' AND gene_id NOT IN (SELECT gene_id FROM _base.resolved) THEN 'unknown'
        -- Many words are some gene's alias in another case.
        WHEN matched_by = 'alias' AND is_folded AND regexp_full_match(name, '[A-Za-z]+')
            AND avg(is_folded::INTEGER) OVER () <= 0.5 AND count(*) OVER () > 1
            THEN 'a word that is an alias only in another case'
    END AS problem
    FROM found
),
offers AS (
    SELECT DISTINCT judged.name, coalesce(symbol, lexicon.gene_id) AS symbol, lexicon.gene_id
    FROM judged
    JOIN _base.lexicon AS lexicon ON lexicon.folded = upper(_base.without_version(judged.name))
    LEFT JOIN _base.symbols AS symbols ON symbols.gene_id = lexicon.gene_id
    WHERE problem <> 'unknown'
)
SELECT
    name, coalesce(symbol, gene_id) AS symbol, gene_id,
    if(matched_by = 'unknown', 'spelling', matched_by) AS matched_by, problem, candidates
FROM typed JOIN judged USING (name)
LEFT JOIN _base.symbols USING (gene_id)
LEFT JOIN (
    SELECT name, list({'symbol': symbol, 'gene_id': gene_id} ORDER BY symbol, gene_id) AS candidates
    FROM offers GROUP BY name
) USING (name)
ORDER BY place;
