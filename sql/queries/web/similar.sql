-- One row: one of the latest modules most like one module. $module_id. $limit: how many.
SELECT * FROM similar_modules($module_id) LIMIT $limit;
