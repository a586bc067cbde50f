-- One row: a row of `results`, as rank_sets gives it plus input_id, in the columns of `regulators`.
CREATE OR REPLACE MACRO _base.label_regulators(results) AS TABLE
SELECT
    ranked.module_id,
    inputs.name AS network,
    ranked.regulator,
    coalesce(symbols.symbol, ranked.regulator) AS symbol,
    ranked.rank,
    ranked.score,
    ranked.hits,
    ranked.module_size,
    ranked.n_targets,
    ranked.background_size,
    exp(ranked.log_p) AS p_value,
    ranked.log_p / ln(10) AS log10_p,
    exp(ranked.log_p_adjusted) AS p_adjusted,
    ranked.log_p_adjusted / ln(10) AS log10_p_adjusted,
    ranked.targets,
    ranked.tfrank_score,
    ranked.tfrank_rank
FROM query_table(results) AS ranked
JOIN _base.inputs AS inputs USING (input_id)
LEFT JOIN _base.symbols AS symbols ON symbols.gene_id = ranked.regulator;
