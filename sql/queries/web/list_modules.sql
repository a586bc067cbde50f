-- One row: one of the latest modules most like a list of genes. $genes: a list. $limit: how many.
SELECT * FROM modules_like($genes) LIMIT $limit;
