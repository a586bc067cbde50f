-- One row: a module that may belong to a theme and has not been given one, in order of id.
-- $best: how many modules of each run may. Every new module's genes are stored by number first.
UPDATE _base.placings SET theme_id = NULL WHERE theme_id NOT IN (SELECT module_id FROM _base.placings);

CREATE OR REPLACE TEMP TABLE unnumbered AS
SELECT module_id, input_id FROM _base.modules JOIN _base.runs USING (run_id) ANTI JOIN _base.placings USING (module_id);

INSERT INTO _base.placings (module_id, input_id, numbers)
SELECT module_id, input_id, list_sort(list_distinct(list(number)))
FROM _base.member_genes
JOIN unnumbered USING (module_id)
JOIN _base.gene_numbers USING (gene_id)
GROUP BY ALL
ORDER BY module_id;

SELECT module_id FROM _base.placings JOIN _base.modules USING (module_id)
WHERE theme_id IS NULL AND rank <= $best
ORDER BY ALL;
