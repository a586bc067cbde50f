-- One row: a gene set and a term that it hits, with p <= max_p, under the store's settings.
-- sets: the name of a table with module_id and gene_id, each pair once.
-- dataset_id: the data set whose genes are the background. source_id: one source, or null for all.
CREATE OR REPLACE MACRO _base.enrich_sets(sets, dataset_id, source_id, max_p) AS TABLE
WITH measured AS MATERIALIZED (SELECT DISTINCT gene_id FROM _base.dataset_genes WHERE input_id = dataset_id),
annotated AS MATERIALIZED (
    SELECT gene_id, family_key, term_keys
    FROM _base.gene_terms SEMI JOIN measured USING (gene_id)
    WHERE source_id IS NULL OR input_id = source_id
),
-- An ontology tries to cover the genome, so a gene that it lacks is unknown, and is left out. Gene sets
-- and maps, which bring their own terms, do not try: a gene that they lack is outside them, and counts.
whole_families AS MATERIALIZED (
    SELECT DISTINCT family_key FROM _base.source_terms
    WHERE (source_id IS NULL OR input_id = source_id) AND input_id IN (SELECT input_id FROM _base.given_terms)
),
background AS NOT MATERIALIZED (
    SELECT gene_id, family_key FROM annotated ANTI JOIN whole_families USING (family_key)
    UNION ALL
    SELECT gene_id, family_key FROM measured, whole_families
),
-- The family is fixed before any set is looked at.
tested_terms AS MATERIALIZED (
    SELECT family_key, term_key, count(*)::INTEGER AS term_size
    FROM (SELECT family_key, unnest(term_keys) AS term_key FROM annotated)
    GROUP BY ALL
    HAVING term_size >= 5
),
families AS (
    SELECT *
    FROM (SELECT family_key, count(*)::INTEGER AS total FROM background GROUP BY ALL)
    JOIN (SELECT family_key, count(*)::INTEGER AS n_tests FROM tested_terms GROUP BY ALL)
        USING (family_key)
),
set_sizes AS (
    SELECT module_id, family_key, count(*)::INTEGER AS drawn
    FROM query_table(sets) JOIN background USING (gene_id)
    GROUP BY ALL
),
-- With each set's genes side by side, the counts that they raise stay in the processor's cache.
members AS (SELECT module_id, unnest(list(gene_id)) AS gene_id FROM query_table(sets) GROUP BY module_id),
term_hits AS MATERIALIZED (
    SELECT module_id, family_key, term_key, term_size, found
    FROM (
        SELECT module_id, term_key, count(*)::INTEGER AS found
        FROM (SELECT module_id, unnest(term_keys) AS term_key FROM members JOIN annotated USING (gene_id))
        GROUP BY ALL
    )
    JOIN tested_terms USING (term_key)
),
-- Terms of one size with as many hits share a p-value, so each such case is worked out once.
all_cases AS MATERIALIZED (
    SELECT
        *,
        term_size AS marked,
        found - (SELECT (test = 'ease')::INTEGER FROM _base.settings) AS hits
    FROM (
        SELECT module_id, family_key, term_size, found, count(*)::INTEGER AS n_tied
        FROM term_hits
        GROUP BY ALL
    )
    JOIN set_sizes USING (module_id, family_key)
    JOIN families USING (family_key)
),
-- At or below the mean, p is at least a half. If at most half of the terms are hit, such a case has
-- an adjusted p of 1 and lowers no other, so it need not be worked out.
term_cases AS (
    SELECT *
    FROM all_cases
    JOIN (SELECT module_id, family_key, sum(n_tied)::INTEGER AS n_hit FROM all_cases GROUP BY ALL)
        USING (module_id, family_key)
    WHERE hits::BIGINT * total > drawn::BIGINT * marked OR 2 * n_hit > n_tests OR max_p >= 0.5
),
-- Nor need a p-value above the share of the terms that are hit be sorted, for the same reason.
term_tests AS (
    SELECT * FROM _base.hypergeometric_tail('term_cases') WHERE log_p <= ln(greatest(max_p, n_hit / n_tests)) + 1e-9
)
SELECT
    module_id, term_key, found AS hits, drawn AS module_size, term_size,
    total AS background_size, n_tests AS n_terms, log_p, log_p_adjusted
FROM term_hits
JOIN _base.adjust('term_tests', (SELECT correction FROM _base.settings), max_p)
    USING (module_id, family_key, term_size, found);
