-- One row: a distinct name of a list that is in no input, and the gene that it stands for.
-- names: the name of a table with a column `name`. Like a file, the list is read as a whole.
CREATE OR REPLACE MACRO _base.resolve(names) AS TABLE
WITH loose_names AS MATERIALIZED (SELECT DISTINCT 0 AS input_id, name FROM query_table(names)),
loose_reading AS (
    SELECT -1 AS reading, name, organism, platform, is_recased
    FROM loose_names JOIN _base.choose_readings('loose_names') USING (input_id)
)
SELECT name, gene_id, matched_by, is_folded FROM _base.resolve_as('loose_reading');
