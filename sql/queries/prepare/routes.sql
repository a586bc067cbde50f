-- Stores where each gene's mass goes in one network, once its kernel is there. $input_id: the network.
INSERT INTO _base.routes
WITH edges AS (
    SELECT first_key + regulator_index AS key, regulator, target, share
    FROM _base.edges JOIN _base.kernels USING (input_id)
    WHERE input_id = $input_id
)
SELECT $input_id, gene_id, list(key), list(share)
FROM (
    SELECT target AS gene_id, key, share FROM edges
    UNION ALL
    SELECT DISTINCT regulator, -key, _base.walk_weight(0, diffusion, steps) FROM edges, _base.settings
)
GROUP BY gene_id;
