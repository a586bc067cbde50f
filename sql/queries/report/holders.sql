-- One row: a gene of some modules, with all its names between tabs, and which of them hold it.
-- $module_ids: a list.
SELECT
    array_to_string(list_sort(list_distinct([gene, gene_id, symbol])), chr(9)) AS names,
    list_sort(list(module_id)) AS module_ids
FROM module_genes
WHERE module_id IN (SELECT unnest($module_ids::INTEGER[]))
GROUP BY gene, gene_id, symbol
ORDER BY names;
