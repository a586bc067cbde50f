-- One row: a view that marks this store, with its name quoted. $prefix: how such a name starts.
SELECT '"' || replace(view_name, '"', '""') || '"' AS identifier
FROM duckdb_views()
WHERE database_name = current_database() AND schema_name = '_base' AND starts_with(view_name, $prefix);
