-- One row: a column of a table or view of modstore's own.
SELECT schema_name, table_name, column_name
FROM duckdb_columns()
WHERE database_name = current_database()
    AND (schema_name = '_base' OR (schema_name = 'main' AND table_name IN (FROM _base.definitions)));
