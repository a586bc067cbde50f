-- One row: a distinct gene that a list of names stands for. genes: the names, in any spelling.
CREATE OR REPLACE MACRO gene_ids(genes) AS TABLE
WITH listed AS (SELECT trim(unnest(genes::VARCHAR[])) AS name)
SELECT DISTINCT gene_id FROM _base.resolve('listed') WHERE name <> '';
