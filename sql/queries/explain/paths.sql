-- One row: a chain of regulators by which TFRank's mass gets from a module's genes to one regulator,
-- in one network, largest first. What chains of over three edges carry is one more row.
-- $module_id: the module, whose genes start with a mass of 1 each. $gene_id: the regulator.
WITH RECURSIVE seeds AS MATERIALIZED (
    SELECT DISTINCT gene_id, 1::DOUBLE AS mass FROM module_genes WHERE module_id = $module_id
),
totals AS MATERIALIZED (
    SELECT input_id, network, score AS total, rank FROM _base.tfrank('seeds', false) WHERE regulator = $gene_id
),
chains AS (
    SELECT input_id, [$gene_id] AS chain, 1::DOUBLE AS share FROM totals
    UNION ALL
    SELECT input_id, list_append(chain, target), chains.share * edges.share
    FROM chains JOIN _base.edges AS edges USING (input_id)
    WHERE regulator = chain[-1] AND len(chain) < 3 AND target IN (SELECT regulator FROM _base.edges)
),
endings AS (
    SELECT input_id, regulator, sum(share) AS share,
        list(coalesce(symbol, target) ORDER BY share DESC, target) AS targets
    FROM _base.edges JOIN seeds ON target = seeds.gene_id LEFT JOIN _base.symbols USING (gene_id)
    GROUP BY ALL
),
routes AS (
    SELECT chains.input_id, chain, len(chain) AS n_edges, targets, chains.share * endings.share AS share
    FROM chains JOIN endings ON endings.input_id = chains.input_id AND regulator = chain[-1]
    UNION ALL
    SELECT input_id, [$gene_id], 0, [], 1 FROM totals WHERE $gene_id IN (SELECT gene_id FROM seeds)
),
scored AS MATERIALIZED (
    SELECT input_id, chain, n_edges, targets, share * _base.walk_weight(n_edges, diffusion, steps) AS score
    FROM routes, _base.settings
    WHERE n_edges <= steps
),
symbols AS (SELECT input_id, map(regulators, symbols) AS symbol_of FROM _base.kernels)
SELECT network, rank AS tfrank_rank, path, n_edges, targets, score, score / total AS share
FROM (
    SELECT input_id, list_transform(chain, lambda id: symbol_of[id]) AS path, n_edges, targets, score
    FROM scored JOIN symbols USING (input_id)
    UNION ALL
    SELECT input_id, [], NULL, [], any_value(total) - coalesce(sum(score), 0)
    FROM totals LEFT JOIN scored USING (input_id)
    GROUP BY input_id
)
JOIN totals USING (input_id)
WHERE share > 1e-12
ORDER BY network, n_edges IS NULL, score DESC, path;
