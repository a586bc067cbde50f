-- One row: a set of genes at one place of a data set's gene vectors, with the slope of all the genes'
-- values on the set's weights, and the slope's t (the univariate linear model of decoupler).
-- sets: the name of a table with set_key, gene_id and weight. genes: as for gene_vectors; it needs
--     only the sets' genes, since the sums over all genes are stored.
CREATE OR REPLACE MACRO _base.regress_on_sets(sets, genes) AS TABLE
WITH vectors AS MATERIALIZED (SELECT * FROM _base.gene_vectors(genes)),
set_members AS MATERIALIZED (
    SELECT input_id, set_key, count(*) AS n_all, sum(weight) AS weights_all, sum(weight * weight) AS squares_all
    FROM query_table(sets) JOIN vectors USING (gene_id)
    GROUP BY ALL
),
products AS (
    SELECT input_id, set_key, place, sum(weight * value) AS product
    FROM (
        SELECT input_id, set_key, weight, unnest(vector) AS value, generate_subscripts(vector, 1) AS place
        FROM query_table(sets) JOIN vectors USING (gene_id)
    )
    GROUP BY ALL
),
-- Gaps are few, so it is quicker to take them off than to count what is present at every place.
gaps AS (
    SELECT input_id, set_key, place, count(*) AS n_lost, sum(weight) AS weights_lost, sum(weight * weight) AS squares_lost
    FROM query_table(sets) JOIN (
        SELECT input_id, gene_id, unnest(vector) AS value, generate_subscripts(vector, 1) AS place
        FROM vectors
        WHERE list_count(vector) < len(vector)
    ) USING (gene_id)
    WHERE value IS NULL
    GROUP BY ALL
),
moments AS (
    SELECT
        input_id, set_key, place, everyone.n_genes AS n,
        (n_all - coalesce(n_lost, 0))::INTEGER AS n_members,
        weights_all - coalesce(weights_lost, 0) AS weights,
        squares_all - coalesce(squares_lost, 0) - weights * weights / n AS weight_spread,
        everyone.squares - total * total / n AS value_spread,
        product - weights * total / n AS covariance
    FROM products
    JOIN set_members USING (input_id, set_key)
    JOIN _base.backgrounds AS everyone USING (input_id, place)
    LEFT JOIN gaps USING (input_id, set_key, place)
)
SELECT
    input_id, set_key, place, n_members,
    CASE WHEN weight_spread > 1e-9 THEN covariance / weight_spread END AS slope,
    -- At the reference itself no gene has changed, and there is nothing to score.
    CASE WHEN value_spread > 1e-18 * n THEN
        slope * sqrt(weight_spread * (n - 2) / greatest(value_spread - slope * covariance, 1e-16 * value_spread))
    END AS score
FROM moments;
