-- One row: a theme that the latest modules of several data sets share, the commonest first.
CREATE OR REPLACE VIEW recurring_modules AS
SELECT
    theme_id,
    count(*)::INTEGER AS n_datasets,
    list(dataset ORDER BY dataset) AS datasets,
    list(module_id ORDER BY dataset) AS module_ids,
    avg(jaccard) AS jaccard
FROM (
    SELECT theme_id, dataset, arg_max(module_id, (jaccard, -module_id)) AS module_id, max(jaccard) AS jaccard
    FROM recurrences
    GROUP BY ALL
)
GROUP BY ALL
HAVING n_datasets > 1
ORDER BY n_datasets DESC, theme_id;
