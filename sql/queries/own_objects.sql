-- One row: a table, view or macro of modstore's own, as it is defined now.
SELECT name, definition
FROM (
    SELECT database_name, schema_name, table_name AS name, sql AS definition FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name, sql FROM duckdb_views()
    UNION ALL
    SELECT database_name, schema_name, function_name, macro_definition FROM duckdb_functions()
)
WHERE database_name = current_database()
    AND (schema_name = '_base' OR (schema_name = 'main' AND name IN (FROM _base.definitions)));
