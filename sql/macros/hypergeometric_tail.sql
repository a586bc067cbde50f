-- One row: a row of `cases` with log_p, the natural logarithm of P(X >= hits).
-- cases: the name of a table with hits, drawn, marked and total, and any other columns.
--
-- The sum always runs away from the mode, so its terms fall and can be cut off where they vanish.
-- At or below the mean that gives the lower tail, which is then taken from 1.
CREATE OR REPLACE MACRO _base.hypergeometric_tail(cases) AS TABLE
WITH oriented AS (
    SELECT
        *,
        hits <= greatest(0, drawn + marked - total) AS is_certain,
        hits::BIGINT * total <= drawn::BIGINT * marked AS is_lower,
        drawn::DOUBLE AS n,
        (CASE WHEN is_lower THEN total - marked ELSE marked END)::DOUBLE AS good,
        total - good AS bad,
        CASE WHEN is_certain THEN least(n, good) WHEN is_lower THEN n - hits + 1 ELSE hits END AS k
    FROM query_table(cases)
),
bounded AS (
    SELECT
        *,
        good - k + 1 AS g,
        n - k + 1 AS d,
        bad - n + k AS r,
        least(
            least(n, good) - k,
            9 + 7 * sqrt(n * good * bad * (total - n) / pow(total, 3)),
            -- No later ratio of neighbouring terms exceeds the first.
            1 - 28 / ln(least(0.999, 1e-9 + (good - k) * (n - k) / ((k + 1) * (bad - n + k + 1))))
        )::BIGINT AS n_steps
    FROM oriented
),
summed AS (
    SELECT
        *,
        lgamma(good + 1) - lgamma(k + 1) - lgamma(good - k + 1)
        + lgamma(bad + 1) - lgamma(n - k + 1) - lgamma(bad - n + k + 1)
        - lgamma(total + 1) + lgamma(n + 1) + lgamma(total - n + 1)
        -- The first 24 terms are spelled out, since a loop costs several times as much for each.
        + ln(_base.next_terms(g, d, k, r, 0, _base.next_terms(g, d, k, r, 4, _base.next_terms(g, d, k, r, 8,
            _base.next_terms(g, d, k, r, 12, _base.next_terms(g, d, k, r, 16, _base.next_terms(g, d, k, r, 20,
                CASE WHEN n_steps <= 24 THEN 1 ELSE list_reduce(
                    list_prepend(1, range((n_steps - 1) // 4 * 4, 23, -4))::DOUBLE[],
                    lambda rest, i: _base.next_terms(g, d, k, r, i, rest)
                ) END
        ))))))) AS log_tail
    FROM bounded
)
SELECT
    * EXCLUDE (is_certain, is_lower, n, good, bad, k, g, d, r, n_steps, log_tail),
    CASE
        WHEN is_certain THEN 0
        WHEN is_lower THEN ln(1 - exp(log_tail))
        ELSE least(log_tail, 0)
    END AS log_p
FROM summed;
