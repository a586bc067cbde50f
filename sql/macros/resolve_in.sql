-- One row: a distinct name, and the gene that it would stand for in one input.
-- names: the name of a table with a column `name`. wanted_id: the input.
CREATE OR REPLACE MACRO _base.resolve_in(names, wanted_id) AS TABLE
WITH names_as_read AS (
    SELECT DISTINCT reading, name, organism, platform, is_recased
    FROM query_table(names), (FROM _base.readings WHERE input_id = wanted_id)
)
SELECT name, gene_id, matched_by, is_folded FROM _base.resolve_as('names_as_read');
