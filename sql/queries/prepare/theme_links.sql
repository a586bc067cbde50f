-- One row: one of some modules, with a theme or an earlier one of them that it is like; best first.
-- $module_ids: a list. $min_jaccard: the least overlap. $max_p: the most that it may owe to chance.
-- See docs/history.md for the rules.
WITH batch AS MATERIALIZED (SELECT unnest($module_ids::INTEGER[]) AS module_id),
own AS (SELECT module_id, unnest(numbers) AS number FROM _base.placings SEMI JOIN batch USING (module_id)),
others AS (
    SELECT module_id AS other_id, unnest(numbers) AS number
    FROM _base.placings
    WHERE theme_id = module_id OR module_id IN (FROM batch)
),
sizes AS MATERIALIZED (SELECT module_id, input_id, theme_id, len(numbers) AS size FROM _base.placings),
pairs AS MATERIALIZED (
    SELECT
        counted.module_id, other_id, itself.input_id, other.input_id AS other_input_id, hits,
        other.theme_id IS NOT NULL AS is_theme,
        hits / (itself.size + other.size - hits) >= $min_jaccard AS is_plainly_alike
    FROM (SELECT module_id, other_id, count(*) AS hits FROM own JOIN others USING (number) GROUP BY ALL) AS counted
    JOIN sizes AS itself USING (module_id)
    JOIN sizes AS other ON other.module_id = other_id
    WHERE (is_theme OR other_id < counted.module_id) AND (is_plainly_alike OR NOT _base.is_handful(hits))
),
-- Each module is counted once for each other study, however many modules of that study it meets.
measured AS MATERIALIZED (
    SELECT module_id, other_input_id, _base.n_measured(numbers, bits) AS size
    FROM (SELECT module_id, other_input_id FROM pairs UNION SELECT other_id, input_id FROM pairs)
    JOIN _base.placings USING (module_id)
    JOIN _base.coverage AS coverage ON coverage.input_id = other_input_id
),
alike AS MATERIALIZED (
    SELECT pairs.*, itself.size AS drawn, other.size AS marked, hits / (drawn + marked - hits) AS overlap
    FROM pairs JOIN measured AS itself USING (module_id, other_input_id)
    JOIN measured AS other ON other.module_id = other_id AND other.other_input_id = pairs.input_id
    WHERE overlap >= $min_jaccard
),
in_common AS (
    SELECT
        input_id, other_input_id,
        bit_count(bitstring(itself.bits, width) & bitstring(other.bits, width)) AS total
    FROM (SELECT DISTINCT input_id, other_input_id FROM alike)
    JOIN _base.coverage AS itself USING (input_id)
    JOIN (SELECT input_id AS other_input_id, bits FROM _base.coverage) AS other USING (other_input_id)
    CROSS JOIN (SELECT max(bit_length(bits))::INTEGER AS width FROM _base.coverage)
),
link_cases AS (SELECT * FROM alike JOIN in_common USING (input_id, other_input_id))
SELECT module_id, other_id, is_theme, overlap
FROM _base.hypergeometric_tail('link_cases')
WHERE is_plainly_alike OR log_p <= ln($max_p)
ORDER BY module_id, overlap DESC, other_id;
