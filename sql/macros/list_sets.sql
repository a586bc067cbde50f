-- One row: a gene of a list, each once. lists: the name of a table with module_id and name, in any spelling.
CREATE OR REPLACE MACRO _base.list_sets(lists) AS TABLE
WITH spelled AS MATERIALIZED (SELECT module_id, trim(name) AS name FROM query_table(lists))
SELECT DISTINCT module_id, gene_id FROM spelled JOIN _base.resolve('spelled') USING (name);
