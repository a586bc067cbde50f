-- One row: a regulator or term that is among the most changed at some point of a data set, with its
-- measured genes. $input_id: the data set's version. $is_tested: keep to significant scores.
-- $limit: how many of each kind.
WITH placed AS (
    SELECT
        input_id, set_key, kind, id,
        -- A process says more about a response than a location or an activity does.
        coalesce(namespace IN ('cellular_component', 'molecular_function'), false) AS is_secondary,
        abs(score) / sqrt(rank() OVER (
            PARTITION BY kind, is_secondary, point, score > 0 ORDER BY abs(score)::FLOAT DESC
        )) AS merit
    FROM _base.set_activities JOIN _base.reference_sets USING (input_id, set_key)
    WHERE dataset_id = $input_id AND (NOT $is_tested OR log_p_adjusted <= ln(_base.significant()))
),
chosen AS MATERIALIZED (
    SELECT input_id, set_key, kind, id, is_secondary
    FROM placed
    GROUP BY input_id, set_key, kind, id, is_secondary
    QUALIFY row_number() OVER (PARTITION BY kind ORDER BY is_secondary, max(merit)::FLOAT DESC, id, input_id) <= $limit
)
SELECT sources.name AS source, chosen.kind, id, is_secondary, list(gene_id) AS genes
FROM chosen
JOIN _base.set_genes USING (input_id, set_key)
JOIN _base.sources AS sources USING (input_id)
WHERE gene_id IN (SELECT gene_id FROM _base.dataset_genes WHERE input_id = $input_id)
GROUP BY ALL;
