-- One row: a row of `results`, as enrich_sets gives it, in the columns of the `enrichment` view.
CREATE OR REPLACE MACRO _base.label_enrichment(results) AS TABLE
SELECT
    tested.module_id,
    inputs.name AS source,
    terms.term,
    terms.name,
    terms.namespace,
    tested.hits,
    tested.module_size,
    tested.term_size,
    tested.background_size,
    (tested.hits / tested.module_size) / (tested.term_size / tested.background_size) AS fold,
    exp(tested.log_p) AS p_value,
    tested.log_p / ln(10) AS log10_p,
    exp(tested.log_p_adjusted) AS p_adjusted,
    tested.log_p_adjusted / ln(10) AS log10_p_adjusted,
    tested.n_terms
FROM query_table(results) AS tested
JOIN _base.source_terms AS terms USING (term_key)
JOIN _base.sources AS inputs ON inputs.input_id = terms.input_id;
