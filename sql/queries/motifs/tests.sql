-- One row: a significant case of the table motif_cases, best first within its set, with the fewest
-- hits that would still be significant. $alpha: the cut on Bonferroni's p.
WITH significant AS MATERIALIZED (
    SELECT *, log_p + ln(n_tests) AS log_p_adjusted
    FROM _base.hypergeometric_tail('motif_cases')
    WHERE log_p_adjusted <= ln($alpha)
),
fewer AS (
    SELECT place, pattern, drawn, marked, total, n_tests,
        unnest(range(drawn::BIGINT * marked // total + 1, hits + 1))::INTEGER AS hits
    FROM significant
),
least_hits AS (
    SELECT place, pattern, min(hits) AS fewest
    FROM _base.hypergeometric_tail('fewer')
    WHERE log_p + ln(n_tests) <= ln($alpha) + 1e-9
    GROUP BY ALL
)
SELECT * FROM significant JOIN least_hits USING (place, pattern) ORDER BY place, log_p, pattern;
