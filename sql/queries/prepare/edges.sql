-- Resolves one network's edges. $input_id: the network.
-- Repeated edges become one, with the largest weight; signs that disagree become 0.
INSERT INTO _base.edges
WITH merged AS (
    SELECT
        regulators.gene_id AS regulator,
        targets.gene_id AS target,
        max(weight) AS weight,
        sign(max(given.sign) + min(given.sign)) AS sign
    FROM _base.given_edges AS given
    JOIN _base.input_genes AS regulators ON regulators.input_id = given.input_id AND regulators.gene = given.regulator
    JOIN _base.input_genes AS targets ON targets.input_id = given.input_id AND targets.gene = given.target
    WHERE given.input_id = $input_id
    GROUP BY ALL
)
SELECT
    $input_id,
    dense_rank() OVER (ORDER BY regulator),
    regulator, target, weight, sign,
    weight / sum(weight) OVER (PARTITION BY target)
FROM merged
ORDER BY regulator, target;
