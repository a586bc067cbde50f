-- One row: a theme that the latest modules of several data sets share, the commonest first.
-- Of data sets that were read from the same bytes in the same way, only one counts.
CREATE OR REPLACE VIEW recurring_modules AS
SELECT
    theme_id,
    count(*)::INTEGER AS n_datasets,
    list(dataset ORDER BY dataset) AS datasets,
    list(module_id ORDER BY dataset) AS module_ids,
    avg(jaccard) AS jaccard
FROM (
    SELECT
        theme_id, sha256, options,
        arg_max(dataset, (jaccard, -module_id)) AS dataset,
        arg_max(module_id, (jaccard, -module_id)) AS module_id,
        max(jaccard) AS jaccard
    FROM recurrences
    JOIN (SELECT module_id, input_id FROM _base.placings) USING (module_id)
    JOIN _base.inputs USING (input_id)
    GROUP BY ALL
)
GROUP BY ALL
HAVING n_datasets > 1
ORDER BY n_datasets DESC, theme_id;
