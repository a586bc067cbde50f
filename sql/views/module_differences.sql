-- One row: how a module's course in one condition differs from that in another. Only pairs that
-- could be tested have a row. first_time is null if the difference is not significant.
CREATE OR REPLACE VIEW module_differences AS
SELECT
    module_id, condition, versus, largest::DOUBLE AS difference, onset AS first_time, peak,
    exp(log_p::DOUBLE) AS p_value,
    exp(log_p_adjusted::DOUBLE) AS p_adjusted,
    log_p / ln(10) AS log10_p,
    log_p_adjusted / ln(10) AS log10_p_adjusted
FROM _base.responses
WHERE versus IS NOT NULL;
