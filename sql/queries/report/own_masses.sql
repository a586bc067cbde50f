-- One row: the mass that a measured regulator would start a module's TFRank with, in one condition over time.
-- $input_id: the data set. $module_ids, $conditions, $regulators: lists of one length, that say which.
WITH wanted AS (
    SELECT
        unnest($module_ids::INTEGER[]) AS module_id,
        unnest($conditions::VARCHAR[]) AS condition,
        unnest($regulators::VARCHAR[]) AS gene_id
),
-- A member counts by the rows that the module holds, as it does in `snapshots`.
data_rows AS (
    SELECT module_id, condition, gene_id, input_id, profile
    FROM (SELECT DISTINCT * FROM wanted)
    JOIN _base.dataset_genes USING (gene_id)
    LEFT JOIN _base.members AS members USING (module_id, gene)
    WHERE input_id = $input_id
    QUALIFY rank() OVER (PARTITION BY module_id, gene_id ORDER BY members.gene IS NULL) = 1
),
values_at AS (
    SELECT module_id, condition, time, gene_id, profile, point, first_point, last_point
    FROM data_rows JOIN _base.points USING (input_id, condition)
    WHERE point <= last_point
)
SELECT module_id, condition, gene_id AS regulator, list(mass ORDER BY time) AS masses
FROM _base.seed_masses('values_at')
GROUP BY ALL;
