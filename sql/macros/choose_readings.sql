-- One row: how the names of a file are read, which is decided for the file as a whole.
-- names: the name of a table with input_id and name, each pair once. docs/references.md has the rules.
CREATE OR REPLACE MACRO _base.choose_readings(names) AS TABLE
WITH file_sizes AS (
    SELECT
        input_id, count(*) AS n_names, count(number) AS n_numbers,
        max(number) <= 2 * n_numbers AS counts_from_one
    FROM (SELECT input_id, CASE WHEN name NOT GLOB '*[!0-9]*' THEN try_cast(name AS DOUBLE) END AS number FROM query_table(names))
    GROUP BY input_id
),
-- Each spelling is looked up once, however many files have it.
spelling_hits AS (
    SELECT
        spelled.name, organism, platform, min(tier) AS tier,
        bool_or(lexicon.name = part) AS is_exact, bool_or(part NOT GLOB '*[!0-9]*') AS is_number
    FROM (
        SELECT name, _base.without_version(unnest(_base.name_parts(name))) AS part
        FROM (SELECT DISTINCT name FROM query_table(names))
    ) AS spelled
    JOIN _base.lexicon AS lexicon ON lexicon.folded = upper(part) AND tier < 3
    GROUP BY ALL
),
file_hits AS MATERIALIZED (
    SELECT input_id, organism, platform, tier, is_exact OR has_loci AS is_exact, is_number, count(*) AS n
    FROM query_table(names) JOIN spelling_hits USING (name) JOIN _base.organisms USING (organism)
    GROUP BY ALL
),
number_hits AS (
    SELECT input_id, platform, sum(n) FILTER (is_number) AS n_known, sum(n) FILTER (tier = 1) AS n_ids
    FROM file_hits GROUP BY ALL
),
-- Many small numbers are Entrez ids by chance, so numbers that count rows must be known almost without exception.
-- A platform lists every number up to its last, while a table of names lacks up to a tenth of real Entrez ids.
numberings AS (
    SELECT input_id, first(platform ORDER BY n_ids / CASE WHEN platform = 0 THEN 0.9 ELSE 1 END DESC, n_listed, platform_name) AS platform
    FROM number_hits JOIN file_sizes USING (input_id) JOIN _base.numberings USING (platform)
    LEFT JOIN (SELECT input_id AS platform, name AS platform_name FROM _base.inputs) USING (platform)
    WHERE n_known >= least(n_numbers, n_listed) / 2
        AND NOT (platform = 0 AND counts_from_one AND n_known < 0.95 * n_numbers)
    GROUP BY input_id
),
organism_hits AS (
    SELECT
        input_id, organism, sum(n) AS n_known, sum(CASE WHEN is_exact THEN n ELSE 0 END) AS n_exact,
        sum(CASE WHEN tier = 2 THEN CASE WHEN is_exact THEN -n ELSE n END ELSE 0 END) > 0 AS is_recased
    FROM file_hits LEFT JOIN numberings USING (input_id)
    WHERE NOT is_number OR file_hits.platform = numberings.platform
    GROUP BY ALL
),
-- An organism that spells a fair share as the file does beats one that knows more only by ignoring case.
-- Unrelated organisms share less than a fifth of their symbols.
best_organisms AS (
    SELECT input_id, organism, is_recased
    FROM organism_hits JOIN file_sizes USING (input_id) JOIN _base.organisms USING (organism)
    QUALIFY row_number() OVER (
        PARTITION BY input_id
        ORDER BY NOT is_recased AND n_exact >= least(n_names, n_genes) / 5 DESC, n_known DESC, organism
    ) = 1
)
SELECT
    input_id,
    coalesce(organism, 1) AS organism,
    CASE WHEN n_numbers = 0 THEN 0 ELSE coalesce(platform, -1) END AS platform,
    coalesce(is_recased, false) AS is_recased
FROM file_sizes LEFT JOIN best_organisms USING (input_id) LEFT JOIN numberings USING (input_id);
