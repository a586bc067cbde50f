-- One row: a regulator's TFRank score for a module in one condition at one time.
-- It is worked out on demand, so filter by module_id or run_id.
CREATE OR REPLACE VIEW snapshots AS
WITH values_at AS (
    SELECT module_id, run_id, condition, time, gene_id, profile, point, first_point, last_point
    FROM _base.modules
    JOIN _base.runs USING (run_id)
    JOIN _base.members USING (module_id)
    JOIN _base.dataset_genes USING (input_id, gene)
    JOIN _base.points AS points USING (input_id)
    WHERE point <= last_point AND time BETWEEN time_start AND time_end AND list_contains(conditions, condition)
),
seeds AS (FROM _base.seed_masses('values_at'))
SELECT module_id, run_id, network, condition, time, regulator, symbol, score, rank
FROM _base.tfrank('seeds', false);
