-- One row: the names by which one source's organism can be told. $input_id, $side: the source.
-- The numbers in a map (authority 4) may be those of probes, and tell nothing.
WITH records AS (FROM _base.name_records WHERE input_id = $input_id AND side = $side AND id <> ''),
names AS (
    SELECT _base.without_version(name) AS name, is_own, is_local
    FROM (
        SELECT coalesce(symbol, id) AS name, true AS is_own, false AS is_local FROM records
        UNION ALL SELECT id, regexp_full_match(id, $locus), false FROM records
        UNION ALL SELECT unnest(other_ids), false, authority = 4 FROM records
    )
),
kinds AS (
    SELECT DISTINCT name, CASE
        WHEN name NOT GLOB '*[!0-9]*' THEN if(is_local, NULL, 'entrez')
        WHEN regexp_full_match(name, 'ENS[A-Z]*G\d{11}') THEN 'ensembl'
        WHEN is_own THEN 'symbols'
    END AS kind
    FROM names
)
SELECT
    coalesce(list(name) FILTER (kind = 'symbols'), []) AS symbols,
    coalesce(list(name) FILTER (kind = 'entrez'), []) AS entrez,
    coalesce(list(name) FILTER (kind = 'ensembl'), []) AS ensembl,
    (SELECT count(*) FILTER (regexp_full_match(id, $locus)) > count(*) / 4 FROM records) AS has_loci,
    (SELECT count(*) FILTER (regexp_matches(name, '^(HGNC:|ENSG)\d')) > 0 FROM kinds) AS is_human
FROM kinds;
