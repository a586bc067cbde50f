-- One row: a gene of a data set, with the values that sets are scored on: its change at each point
-- and then, if the data set can be tested, its value in each sample less its mean.
-- genes: the name of a table with input_id, gene_id, profile and replicates. Rows that stand for
--     one gene are averaged.
CREATE OR REPLACE MACRO _base.gene_vectors(genes) AS TABLE
-- The level has a step of its own, or it would be worked out again for every sample.
WITH chosen_samples AS (
    SELECT input_id, gene_id, profile, reference_points, list_select(coalesce(replicates, profile), positions) AS samples
    FROM query_table(genes) JOIN _base.scorable USING (input_id)
),
by_row AS (
    SELECT
        input_id, gene_id,
        list_transform(
            reference_points,
            lambda other, point: profile[point] - CASE WHEN other = 0 THEN 0 ELSE profile[other] END
        ) || list_transform(samples, lambda value: value - level) AS vector
    FROM (SELECT *, list_avg(samples) AS level FROM chosen_samples)
)
SELECT
    input_id, gene_id,
    CASE WHEN len(vectors) = 1 THEN vectors[1] ELSE list_transform(
        range(1, len(vectors[1]) + 1), lambda place: list_avg(list_transform(vectors, lambda each_row: each_row[place]))
    ) END AS vector
FROM (SELECT input_id, gene_id, list(vector) AS vectors FROM by_row GROUP BY ALL);
