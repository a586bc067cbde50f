-- One row: a row of `tests` with log_p_adjusted, corrected within its module and family.
-- tests: the name of a table with module_id, family_key, log_p, n_tied (how many tests the row
--     stands for) and n_tests (the family's size, including tests that have no row).
-- correction: 'bh' or 'bonferroni'.
CREATE OR REPLACE MACRO _base.adjust(tests, correction) AS TABLE
WITH counted AS (
    SELECT
        *,
        sum(n_tied) OVER (PARTITION BY module_id, family_key ORDER BY log_p) AS n_as_good
    FROM query_table(tests)
)
SELECT
    * EXCLUDE (n_as_good),
    least(0, CASE correction
        WHEN 'bonferroni' THEN log_p + ln(n_tests)
        ELSE min(log_p + ln(n_tests / n_as_good::DOUBLE))
            OVER (PARTITION BY module_id, family_key ORDER BY log_p DESC)
    END) AS log_p_adjusted
FROM counted;
