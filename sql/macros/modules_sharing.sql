-- One row: a latest module that has some of a set of genes, the most alike first.
-- wanted: the name of a table of distinct gene_id.
CREATE OR REPLACE MACRO _base.modules_sharing(wanted) AS TABLE
WITH spellings AS (SELECT name AS gene, gene_id FROM _base.resolved SEMI JOIN query_table(wanted) USING (gene_id)),
hits AS (
    SELECT module_id, count(DISTINCT gene_id)::INTEGER AS shared
    FROM _base.members JOIN spellings USING (gene)
    GROUP BY ALL
)
SELECT
    module_id, dataset, miner, rank, n_genes, shared,
    shared / (size + n_wanted - shared) AS jaccard,
    shared / n_wanted AS share_of_query,
    shared / size AS share_of_module
FROM hits
JOIN latest_modules USING (module_id)
JOIN _base.placings USING (module_id)
CROSS JOIN (SELECT count(*) AS n_wanted FROM query_table(wanted));
