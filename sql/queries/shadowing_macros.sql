-- One row: a user's macro that has the name of a function of DuckDB's, and would be called in its place,
-- or the name of a definition new to this store. $names: the names of the definitions to be installed.
WITH functions AS MATERIALIZED (
    SELECT database_name, schema_name, function_name, function_type, parameters, macro_definition
    FROM system.main.duckdb_functions()
)
SELECT function_name AS name, function_type = 'table_macro' AS is_table, parameters, macro_definition AS body
FROM functions
WHERE database_name = system.main.current_database() AND schema_name = 'main'
    AND system.main.lower(function_name) IN (
        SELECT system.main.lower(function_name) FROM functions WHERE database_name = 'system'
        UNION ALL (SELECT unnest($names::VARCHAR[]) EXCEPT SELECT name FROM _base.definitions)
    )
ORDER BY name;
