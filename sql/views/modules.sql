-- One row: genes that move together in some conditions, between two times.
CREATE OR REPLACE VIEW modules AS
SELECT
    modules.module_id,
    modules.run_id,
    inputs.name AS dataset,
    runs.miner,
    modules.kind,
    modules.rank,
    modules.pattern,
    modules.time_start,
    modules.time_end,
    modules.n_genes,
    len(modules.conditions)::INTEGER AS n_conditions,
    exp(modules.log_p) AS p_value,
    modules.log_p / ln(10) AS log10_p,
    exp(modules.log_p_adjusted) AS p_adjusted,
    modules.log_p_adjusted / ln(10) AS log10_p_adjusted,
    modules.support,
    modules.label
FROM _base.modules AS modules
JOIN _base.runs AS runs USING (run_id)
JOIN _base.inputs AS inputs USING (input_id);
