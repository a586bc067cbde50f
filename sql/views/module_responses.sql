-- One row: what a module's mean does over time in one condition, whether or not it was found there.
-- direction and onset are null if the change was tested and is not significant.
CREATE OR REPLACE VIEW module_responses AS
SELECT
    module_id, condition,
    CASE WHEN onset IS NULL THEN NULL WHEN largest > 0 THEN 'up' ELSE 'down' END AS direction,
    largest::DOUBLE AS change, onset, peak,
    exp(log_p::DOUBLE) AS p_value,
    exp(log_p_adjusted::DOUBLE) AS p_adjusted,
    log_p / ln(10) AS log10_p,
    log_p_adjusted / ln(10) AS log10_p_adjusted
FROM _base.responses
WHERE versus IS NULL;
