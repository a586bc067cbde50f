-- One row: how much TFRank's walks of one length weigh, from one edge up. No parameters.
SELECT _base.walk_weight(n_edges, diffusion, steps) AS weight
FROM (SELECT diffusion, steps, unnest(range(1, steps + 1)) AS n_edges FROM _base.settings)
ORDER BY n_edges;
