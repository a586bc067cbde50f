-- One row: a row of `scored`, as score_sets gives it, with Fisher's test and its correction.
CREATE OR REPLACE MACRO _base.test_regulators(scored) AS TABLE
WITH regulator_cases AS (SELECT *, 0 AS family_key, 1 AS n_tied FROM query_table(scored)),
regulator_tests AS (SELECT * FROM _base.hypergeometric_tail('regulator_cases'))
SELECT * EXCLUDE (family_key, n_tied) FROM _base.adjust('regulator_tests', 'bh', 1);
