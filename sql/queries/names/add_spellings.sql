-- Merges the gene names of one input into the spellings. $input_id: the input.
CREATE OR REPLACE TEMP TABLE merged_spellings AS
SELECT name, bool_or(is_measured) AS is_measured, bool_or(keeps_case) AS keeps_case
FROM (
    SELECT name, is_measured, keeps_case FROM _base.spellings
    UNION ALL
    SELECT name, is_measured, is_measured AND count(*) OVER (PARTITION BY upper(name)) > 1
    FROM _base.input_names($input_id, $input_id)
)
GROUP BY name;

DELETE FROM _base.spellings;
INSERT INTO _base.spellings BY NAME FROM merged_spellings;
