-- Subjects, batches and sample sheets, and the tests of genes and modules against the replicates.
-- comments.toml says what each table and column holds.

ALTER TABLE _base.inputs ADD COLUMN read_as_format INTEGER DEFAULT 1;

ALTER TABLE _base.datasets ADD COLUMN reading VARCHAR;
ALTER TABLE _base.datasets ADD COLUMN notes VARCHAR[];

ALTER TABLE _base.points ADD COLUMN is_from_zero BOOLEAN;
UPDATE _base.points SET is_from_zero = input_id IN (SELECT input_id FROM _base.datasets WHERE reference = 'zero');

ALTER TABLE _base.samples ADD COLUMN subject VARCHAR;
ALTER TABLE _base.samples ADD COLUMN batch VARCHAR;
ALTER TABLE _base.samples ADD COLUMN excluded VARCHAR;

CREATE TABLE _base.attributes (
    input_id INTEGER NOT NULL,
    attribute VARCHAR NOT NULL,
    samples VARCHAR[] NOT NULL,
    cells VARCHAR[] NOT NULL
);

CREATE TABLE _base.combined (
    input_id INTEGER NOT NULL,
    gene VARCHAR NOT NULL,
    n_rows INTEGER NOT NULL,
    how VARCHAR NOT NULL
);
