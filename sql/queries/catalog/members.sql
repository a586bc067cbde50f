-- One row: a gene of one of the chosen modules, in their order. $module_ids: a list.
SELECT module_id, gene, gene_id, symbol, score, support, sign, lag
FROM module_genes
JOIN (SELECT unnest($module_ids::INTEGER[]) AS module_id, generate_subscripts($module_ids::INTEGER[], 1) AS place)
    USING (module_id)
ORDER BY place, sign DESC, lag, score DESC, gene;
