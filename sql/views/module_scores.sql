-- One row: the mean log2 value of a module's genes in one sample that was not excluded.
CREATE OR REPLACE VIEW module_scores AS
SELECT module_id, sample, scores[place]::DOUBLE AS score
FROM _base.scores
JOIN _base.modules USING (module_id)
JOIN _base.runs USING (run_id)
JOIN (
    SELECT input_id, sample, row_number() OVER (PARTITION BY input_id ORDER BY min(position)) AS place
    FROM _base.samples
    WHERE excluded IS NULL
    GROUP BY input_id, sample
) USING (input_id)
WHERE score IS NOT NULL;
