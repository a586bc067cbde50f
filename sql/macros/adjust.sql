-- One row: a row of `tests` with p <= max_p, and log_p_adjusted, corrected within its module and family.
-- tests: the name of a table with module_id, family_key, log_p, n_tied (how many tests the row
--     stands for) and n_tests (the family's size, including tests that have no row).
-- correction: 'bh' or 'bonferroni'.
CREATE OR REPLACE MACRO _base.adjust(tests, correction, max_p) AS TABLE
WITH counted AS MATERIALIZED (
    SELECT
        *,
        log_p <= ln(max_p) + 1e-9 AS is_wanted,
        log_p + ln(n_tests / (sum(n_tied) OVER (PARTITION BY module_id, family_key ORDER BY log_p))::DOUBLE)
            AS log_step
    FROM query_table(tests)
),
-- The weaker tests matter only through the least of their steps, which saves sorting them again.
weaker AS (SELECT module_id, family_key, min(log_step) AS least_step FROM counted WHERE NOT is_wanted GROUP BY ALL)
SELECT
    * EXCLUDE (is_wanted, log_step, least_step),
    least(0, CASE correction
        WHEN 'bonferroni' THEN log_p + ln(n_tests)
        ELSE least(least_step, min(log_step) OVER (PARTITION BY module_id, family_key ORDER BY log_p DESC))
    END) AS log_p_adjusted
FROM counted LEFT JOIN weaker USING (module_id, family_key)
WHERE is_wanted;
