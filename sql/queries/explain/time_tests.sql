-- One row: a gene's test of change over time, in one condition and then, if that differs, in any.
-- $input_id: the data set. $gene: its row there. $condition: the condition, or null for any alone.
SELECT log_p_adjusted[answer] / ln(10) AS log10_p_adjusted
FROM _base.questions JOIN _base.answers USING (input_id)
WHERE input_id = $input_id AND gene = $gene AND test = 'time'
    AND (condition IS NULL OR condition = $condition) AND log_p_adjusted[answer] IS NOT NULL
GROUP BY answer, log10_p_adjusted
ORDER BY bool_or(condition IS NULL);
