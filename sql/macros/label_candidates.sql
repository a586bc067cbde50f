-- One row: a term that is specific enough, and well enough supported, to describe a module.
-- standing orders a module's terms, best first. run_ids: a list of runs.
CREATE OR REPLACE MACRO _base.label_candidates(run_ids) AS TABLE
WITH roots AS MATERIALIZED (SELECT term FROM _base.given_terms WHERE len(parents) = 0 AND NOT is_obsolete),
headings AS (
    SELECT term FROM roots
    UNION ALL
    SELECT term FROM (SELECT term, unnest(parents) AS parent FROM _base.given_terms) WHERE parent IN (FROM roots)
),
direct_uses AS (
    SELECT term_key, count(*) AS n_direct
    FROM (SELECT unnest(direct_keys) AS term_key FROM _base.gene_terms)
    GROUP BY ALL
)
SELECT
    module_id, run_id, kind, rank, term_key, name, enrichment.log_p,
    -- A process says more about a response than a location or an activity does.
    namespace IN ('cellular_component', 'molecular_function') AS is_secondary,
    row_number() OVER (
        PARTITION BY module_id ORDER BY is_secondary, enrichment.log_p, term_size, n_direct DESC NULLS LAST, term, term_key
    ) AS standing
FROM _base.enrichment
JOIN _base.modules USING (module_id)
JOIN _base.source_terms USING (term_key)
LEFT JOIN direct_uses USING (term_key)
WHERE run_id IN (SELECT unnest(run_ids::INTEGER[]))
    -- Support. Looser limits label more modules, from a handful of their genes.
    AND enrichment.log_p_adjusted <= ln(0.01)
    AND hits >= greatest(3, 0.02 * module_size)
    AND hits::BIGINT * (background_size - term_size - module_size + hits)
        >= 2::BIGINT * (module_size - hits) * (term_size - hits)
    -- Specificity. A higher share lets in "metabolic process"; a lower one loses "cell migration".
    AND term_size <= greatest(500, 0.07 * background_size)
    AND (term NOT IN (FROM headings) OR 2 * n_direct >= term_size);
