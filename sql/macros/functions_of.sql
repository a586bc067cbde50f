-- One row: one of up to four terms that say what a module's genes do. Place 1 is its label.
-- run_ids: a list of runs. Only the 100 best modules of a run have more than one.
CREATE OR REPLACE MACRO functions_of(run_ids) AS TABLE
WITH candidates AS MATERIALIZED (FROM _base.label_candidates(run_ids)),
leading_candidates AS MATERIALIZED (FROM candidates WHERE rank <= 100),
-- excess: how much more a gene changes than its module's genes do on average.
member_changes AS (
    SELECT module_id, gene_id, max(largest) - avg(max(largest)) OVER (PARTITION BY module_id) AS excess
    FROM _base.member_genes
    JOIN _base.modules USING (module_id)
    JOIN _base.runs USING (run_id)
    LEFT JOIN (
        SELECT input_id, gene, max(abs(change)) AS largest
        FROM _base.changes
        WHERE input_id IN (SELECT input_id FROM _base.runs SEMI JOIN leading_candidates USING (run_id))
        GROUP BY ALL
    ) USING (input_id, gene)
    WHERE module_id IN (SELECT module_id FROM leading_candidates)
    GROUP BY module_id, gene_id
),
term_genes AS (
    SELECT module_id, term_key, list_sort(list(gene_id)) AS genes, sum(excess) / sqrt(count(*)) AS strength
    FROM (
        SELECT module_id, gene_id, excess, unnest(term_keys) AS term_key
        FROM member_changes JOIN _base.gene_terms USING (gene_id)
    )
    SEMI JOIN leading_candidates USING (module_id, term_key)
    GROUP BY ALL
),
-- Of terms with the same genes only the best stands, so a parent never speaks for its child.
different AS (
    FROM leading_candidates JOIN term_genes USING (module_id, term_key)
    QUALIFY standing = min(standing) OVER (PARTITION BY module_id, genes)
),
best_fits AS (
    SELECT module_id, term_key
    FROM leading_candidates
    WHERE kind = 'program'
    QUALIFY module_id = first(module_id) OVER (PARTITION BY run_id, lower(name) ORDER BY log_p, module_id)
),
offered AS MATERIALIZED (
    FROM different WHERE kind <> 'program' OR (module_id, term_key) IN (SELECT (module_id, term_key) FROM best_fits)
),
firsts AS MATERIALIZED (FROM offered QUALIFY standing = min(standing) OVER (PARTITION BY module_id)),
unlike_first AS MATERIALIZED (
    SELECT offered.* FROM offered JOIN firsts USING (module_id) WHERE _base.are_distinct(offered, firsts)
),
-- P-values count genes, so by themselves they would hide a few that respond far more than the rest.
strongest AS MATERIALIZED (
    FROM unlike_first QUALIFY row_number() OVER (PARTITION BY module_id ORDER BY round(strength, 9) DESC, standing) = 1
),
next_best AS MATERIALIZED (
    SELECT other.* FROM unlike_first AS other JOIN strongest USING (module_id)
    WHERE _base.are_distinct(other, strongest)
    QUALIFY other.standing = min(other.standing) OVER (PARTITION BY module_id)
),
-- A strength of 2 is that of four genes which change twice as much as their module does.
also_strong AS (
    SELECT other.* FROM unlike_first AS other JOIN strongest USING (module_id) JOIN next_best USING (module_id)
    WHERE other.strength >= 2 AND NOT other.is_secondary
        AND _base.are_distinct(other, strongest) AND _base.are_distinct(other, next_best)
    QUALIFY row_number() OVER (PARTITION BY module_id ORDER BY round(other.strength, 9) DESC, other.standing) = 1
),
chosen AS (
    SELECT module_id, term_key, standing
    FROM (FROM firsts UNION ALL FROM strongest UNION ALL FROM next_best UNION ALL FROM also_strong)
    UNION ALL SELECT module_id, term_key, standing FROM candidates WHERE rank > 100 AND standing = 1
)
SELECT
    module_id, row_number() OVER (PARTITION BY module_id ORDER BY standing)::INTEGER AS place,
    inputs.name AS source, term, terms.name, namespace, hits, module_size, term_size,
    exp(log_p_adjusted) AS p_adjusted
FROM chosen
JOIN _base.enrichment USING (module_id, term_key)
JOIN _base.source_terms AS terms USING (term_key)
JOIN _base.sources AS inputs ON inputs.input_id = terms.input_id;
