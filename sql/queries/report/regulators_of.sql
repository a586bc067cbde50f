-- One row: a gene of some modules, or one of some regulators, with those of them that regulate it.
-- $module_ids, $regulators: lists of ids.
SELECT network, target, list_sort(list(regulator)) AS regulators
FROM regulations
WHERE regulator IN (SELECT unnest($regulators::VARCHAR[]))
    AND target IN (
        SELECT gene_id FROM module_genes WHERE module_id IN (SELECT unnest($module_ids))
        UNION ALL SELECT unnest($regulators::VARCHAR[])
    )
GROUP BY ALL;
