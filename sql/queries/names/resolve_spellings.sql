-- Resolves every spelling again. If a name now stands for another gene, the resolution counter
-- rises, which puts everything derived from gene ids out of date.
CREATE OR REPLACE TEMP TABLE fresh AS SELECT * FROM _base.resolve('_base.spellings');

UPDATE _base.counters SET last_id = last_id + 1
WHERE name = 'resolution' AND EXISTS (
    SELECT 1 FROM fresh JOIN _base.resolved AS old USING (name) WHERE fresh.gene_id <> old.gene_id
);

DELETE FROM _base.resolved;
INSERT INTO _base.resolved SELECT * FROM fresh ORDER BY name;
