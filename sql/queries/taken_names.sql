-- One row: a user's table or view that has the name of a definition new to this store.
-- $names: the names of all definitions.
SELECT CASE table_type WHEN 'VIEW' THEN 'VIEW' ELSE 'TABLE' END AS kind, lower(table_name) AS name
FROM information_schema.tables
WHERE table_catalog = current_database() AND table_schema = 'main'
    AND list_contains($names, name) AND name NOT IN (SELECT name FROM _base.definitions);
