-- One row: a latest module that has some of a set of genes, the most alike first. Only genes that both
-- studies measured count. wanted: the name of a table of distinct gene_id.
-- dataset_id: the data set that the set is from, or null if it might have held any gene.
CREATE OR REPLACE MACRO _base.modules_sharing(wanted, dataset_id) AS TABLE
WITH wanted_numbers AS MATERIALIZED (SELECT number FROM _base.gene_numbers SEMI JOIN query_table(wanted) USING (gene_id)),
hits AS (
    SELECT module_id, count(*)::INTEGER AS shared
    FROM (SELECT module_id, unnest(numbers) AS number FROM _base.placings) JOIN wanted_numbers USING (number)
    GROUP BY ALL
),
studies AS MATERIALIZED (
    SELECT input_id, _base.n_measured(numbers, bits) AS query_size
    FROM _base.coverage, (SELECT list(number) AS numbers FROM wanted_numbers)
),
compared AS (
    SELECT
        module_id, shared, query_size, len(numbers) AS whole_size,
        CASE WHEN bits IS NULL THEN whole_size ELSE _base.n_measured(numbers, bits) END AS module_size
    FROM _base.placings JOIN hits USING (module_id) JOIN studies USING (input_id)
    CROSS JOIN (SELECT any_value(bits) AS bits FROM _base.coverage WHERE input_id = dataset_id)
)
SELECT
    module_id, dataset, miner, rank, n_genes, shared,
    shared / (module_size + query_size - shared) AS jaccard,
    shared / query_size AS share_of_query,
    shared / module_size AS share_of_module
FROM compared
JOIN latest_modules USING (module_id)
CROSS JOIN (SELECT count(*) AS n_wanted FROM query_table(wanted))
ORDER BY
    CASE WHEN _base.is_handful(shared) THEN shared / (whole_size + n_wanted - shared) ELSE jaccard END DESC,
    module_id;
