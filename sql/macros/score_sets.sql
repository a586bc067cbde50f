-- One row: a gene set and a regulator with a direct target in it, in the recommended ranking.
-- sets: the name of a table with module_id and gene_id, each pair once.
-- network_id: the network. dataset_id: a data set that narrows the background, or null.
--
-- The score is ln(prior x likelihood ratio) for "a part of the set was drawn from this regulator's
-- targets, and the rest by chance". See docs/regulators.md.
CREATE OR REPLACE MACRO _base.score_sets(sets, network_id, dataset_id) AS TABLE
-- The part is either a trace or the bulk of the set, with equal odds.
WITH parts AS (SELECT 0.02::DOUBLE AS trace, 0.5::DOUBLE AS bulk),
network AS MATERIALIZED (
    SELECT regulator_index, regulator, target, share FROM _base.edges WHERE input_id = network_id
),
network_genes AS MATERIALIZED (
    SELECT gene_id, count(regulator_index) AS in_degree
    FROM (
        SELECT target AS gene_id, regulator_index FROM network
        UNION ALL
        SELECT DISTINCT regulator, NULL FROM network
    )
    GROUP BY ALL
),
-- Genes with many known regulators turn up in every list, so they say less about any one of them.
background AS MATERIALIZED (
    SELECT gene_id, sqrt(in_degree) / sum(sqrt(in_degree)) OVER () AS chance
    FROM network_genes
    WHERE dataset_id IS NULL
        OR gene_id IN (SELECT gene_id FROM _base.dataset_genes WHERE input_id = dataset_id)
),
regulons AS MATERIALIZED (
    SELECT
        regulator_index,
        regulator,
        count(background.gene_id)::INTEGER AS marked,
        ln(sum(share) * (1 + any_value(itself.in_degree))) / 2 AS log_prior
    FROM network
    JOIN network_genes AS itself ON itself.gene_id = regulator
    LEFT JOIN background ON background.gene_id = target
    GROUP BY ALL
    HAVING marked > 0
),
edge_evidence AS MATERIALIZED (
    SELECT
        regulator_index,
        gene_id,
        ln(1 + trace / (1 - trace) / (marked * chance)) AS for_trace,
        ln(1 + bulk / (1 - bulk) / (marked * chance)) AS for_bulk
    FROM network JOIN background ON gene_id = target JOIN regulons USING (regulator_index), parts
),
members AS MATERIALIZED (
    SELECT module_id, gene_id, chance FROM query_table(sets) JOIN background USING (gene_id)
),
set_sizes AS MATERIALIZED (
    SELECT module_id, count(*)::INTEGER AS drawn, count(*) FILTER (chance > 0) AS n_regulated
    FROM members
    GROUP BY ALL
),
set_evidence AS (
    SELECT
        module_id,
        regulator_index,
        count(*)::INTEGER AS hits,
        sum(for_trace) AS for_trace,
        sum(for_bulk) AS for_bulk
    FROM members JOIN edge_evidence USING (gene_id)
    GROUP BY ALL
),
scores AS (
    SELECT
        module_id, regulator_index, hits, drawn, marked,
        for_trace + n_regulated * ln(1 - trace) AS if_trace,
        for_bulk + n_regulated * ln(1 - bulk) AS if_bulk,
        -- The mean of the two ratios, in a form that cannot overflow.
        greatest(if_trace, if_bulk) + ln((1 + exp(-abs(if_trace - if_bulk))) / 2) AS log_ratio,
        -- Single precision, so that the order of a parallel sum cannot break a tie; ties go by id.
        (log_prior + log_ratio)::FLOAT AS score
    FROM set_evidence JOIN regulons USING (regulator_index) JOIN set_sizes USING (module_id), parts
)
SELECT
    module_id,
    regulator_index,
    row_number() OVER (PARTITION BY module_id ORDER BY score DESC, regulator_index)::INTEGER AS rank,
    score, hits, drawn, marked,
    (SELECT count(*)::INTEGER FROM background) AS total,
    (SELECT count(*)::INTEGER FROM regulons) AS n_tests
FROM scores;
