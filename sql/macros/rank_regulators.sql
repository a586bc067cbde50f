-- One row: a regulator of a list of genes, best first, in the columns of `regulators`.
-- genes: a list of names, in any spelling. network: a network's name.
-- dataset: a data set whose genes are the background; without it, all the network's genes are.
CREATE OR REPLACE MACRO rank_regulators(genes, network, dataset := NULL) AS TABLE
WITH gene_list AS (SELECT 0 AS module_id, gene_id FROM gene_ids(genes)),
list_results AS (
    SELECT *, _base.input_named('network', network) AS input_id
    FROM _base.rank_sets(
        'gene_list',
        _base.input_named('network', network),
        (SELECT _base.input_named('expression', dataset) WHERE dataset IS NOT NULL)
    )
)
SELECT * REPLACE (NULL::INTEGER AS module_id)
FROM _base.label_regulators('list_results')
ORDER BY rank;
