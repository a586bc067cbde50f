-- Chooses how a range of inputs is read, and resolves every name again. $first_id, $last_id: the range,
-- which has either all inputs or only new ones. If a name now stands for another gene, the resolution
-- counter rises, which puts everything derived from gene ids out of date.
CREATE OR REPLACE TEMP TABLE range_names AS SELECT input_id, name FROM _base.input_names($first_id, $last_id);

-- Inputs that are read alike share a number, and so their rows of _base.resolved.
CREATE OR REPLACE TEMP TABLE fresh_readings AS
SELECT input_id, dense_rank() OVER (ORDER BY organism, platform, is_recased)::INTEGER AS reading, organism, platform, is_recased
FROM (
    SELECT * EXCLUDE (reading) FROM _base.readings WHERE input_id < $first_id
    UNION ALL BY NAME FROM _base.choose_readings('range_names')
);

CREATE OR REPLACE TEMP TABLE renumbered AS
SELECT DISTINCT old.reading AS old_reading, fresh.reading, input_id < $first_id AS is_kept
FROM _base.readings AS old JOIN fresh_readings AS fresh USING (input_id);

CREATE OR REPLACE TEMP TABLE read_names AS
SELECT * FROM (
    SELECT reading, name FROM range_names JOIN fresh_readings USING (input_id)
    UNION
    SELECT renumbered.reading, name FROM _base.resolved AS old JOIN renumbered ON old.reading = old_reading AND is_kept
)
JOIN (SELECT DISTINCT * EXCLUDE (input_id) FROM fresh_readings) USING (reading);

-- Where a table says which genes are orthologues, a likeness of spelling must not add to them.
UPDATE _base.spellings SET is_apart = NOT is_apart
WHERE is_apart = (name IN (
    SELECT name FROM read_names ANTI JOIN (FROM _base.organisms WHERE has_orthologs) USING (organism)
));

CREATE OR REPLACE TEMP TABLE fresh AS SELECT * EXCLUDE (is_foreign) FROM _base.resolve_as('read_names');

UPDATE _base.counters SET last_id = last_id + 1
WHERE name = 'resolution' AND EXISTS (
    SELECT 1 FROM fresh JOIN renumbered USING (reading)
    JOIN _base.resolved AS old ON old.reading = old_reading AND old.name = fresh.name
    WHERE fresh.gene_id <> old.gene_id
);

DELETE FROM _base.readings;
INSERT INTO _base.readings BY NAME FROM fresh_readings;
DELETE FROM _base.resolved;
INSERT INTO _base.resolved BY NAME FROM fresh ORDER BY reading, name;
DROP TABLE range_names;
