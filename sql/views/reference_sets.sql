-- One row: a regulator of a network, or a term of a source of annotations.
-- A regulator is signed if at least half of its edges say whether they activate or repress.
CREATE OR REPLACE VIEW _base.reference_sets AS
SELECT
    input_id, regulator_index AS set_key, 'regulator' AS kind, regulator AS id,
    coalesce(any_value(symbol), regulator) AS name, NULL::VARCHAR AS namespace,
    2 * count(*) FILTER (sign <> 0) >= count(*) AS is_signed
FROM _base.edges LEFT JOIN _base.symbols ON gene_id = regulator
GROUP BY input_id, regulator_index, regulator
UNION ALL
SELECT input_id, term_key, 'term', term, name, namespace, false FROM _base.source_terms;
