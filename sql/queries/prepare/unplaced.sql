-- One row: a module that may belong to a theme and has not been given one, in order of id.
-- $best: how many modules of each run may. Every new module's number of gene ids is stored first.
UPDATE _base.placings SET theme_id = NULL WHERE theme_id NOT IN (SELECT module_id FROM _base.placings);

CREATE OR REPLACE TEMP TABLE unsized AS
SELECT module_id FROM _base.modules ANTI JOIN _base.placings USING (module_id);

INSERT INTO _base.placings (module_id, size)
SELECT module_id, count(DISTINCT gene_id)
FROM _base.members AS members
JOIN unsized USING (module_id)
JOIN _base.resolved AS resolved ON resolved.name = members.gene
GROUP BY ALL
ORDER BY ALL;

SELECT module_id FROM _base.placings JOIN _base.modules USING (module_id)
WHERE theme_id IS NULL AND rank <= $best
ORDER BY ALL;
