-- Subjects, batches and sample sheets, and the tests of genes and modules against the replicates.
-- comments.toml says what each table and column holds.

ALTER TABLE _base.inputs ADD COLUMN read_as_format INTEGER DEFAULT 1;

ALTER TABLE _base.datasets ADD COLUMN reading VARCHAR;
ALTER TABLE _base.datasets ADD COLUMN notes VARCHAR[];
ALTER TABLE _base.datasets ADD COLUMN reference_is_guess BOOLEAN DEFAULT false;

ALTER TABLE _base.points ADD COLUMN is_from_zero BOOLEAN;
ALTER TABLE _base.points ADD COLUMN reference_point INTEGER;
UPDATE _base.points AS points SET
    is_from_zero = reference = 'zero',
    reference_point = CASE
        WHEN reference = 'zero' THEN 0
        WHEN reference IN ('first', condition) THEN first_point
        ELSE (
            SELECT control.point FROM _base.points AS control
            WHERE control.input_id = points.input_id AND control.condition = reference AND control.time = points.time
        )
    END
FROM _base.datasets AS datasets
WHERE datasets.input_id = points.input_id;

ALTER TABLE _base.samples ADD COLUMN subject VARCHAR;
ALTER TABLE _base.samples ADD COLUMN batch VARCHAR;
ALTER TABLE _base.samples ADD COLUMN excluded VARCHAR;

ALTER TABLE _base.runs ADD COLUMN standing INTEGER;
UPDATE _base.runs SET standing = list_position(['adaptive', 'edisa', 'ccc'], miner);

ALTER TABLE _base.families ADD COLUMN is_folded BOOLEAN;
UPDATE _base.families SET is_folded = module_id <> family_id;

-- Regulators are now ranked by their test. They are derived again once the store is upgraded.
DELETE FROM _base.regulators;
DELETE FROM _base.annotated WHERE input_id IN (SELECT input_id FROM _base.inputs WHERE kind = 'network');

-- Themes now count only genes that both studies measured, and are derived again too.
DROP TABLE _base.placings;
CREATE TABLE _base.placings (
    module_id INTEGER NOT NULL,
    input_id INTEGER NOT NULL,
    numbers INTEGER[] NOT NULL,
    theme_id INTEGER,
    jaccard DOUBLE
);
CREATE TABLE _base.gene_numbers (gene_id VARCHAR NOT NULL, number INTEGER NOT NULL);
CREATE TABLE _base.coverage (input_id INTEGER NOT NULL, bits BIT NOT NULL);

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

-- Pathway maps, and the background of gene sets -------------------------------------------------

CREATE TABLE _base.given_map_genes (
    input_id INTEGER NOT NULL,
    term VARCHAR NOT NULL,
    shape INTEGER NOT NULL,
    id VARCHAR,
    label VARCHAR
);

CREATE TABLE _base.map_shapes (
    input_id INTEGER NOT NULL,
    term VARCHAR NOT NULL,
    shape INTEGER NOT NULL,
    role VARCHAR NOT NULL,
    form VARCHAR NOT NULL,
    x FLOAT NOT NULL,
    y FLOAT NOT NULL,
    width FLOAT NOT NULL,
    height FLOAT NOT NULL,
    label VARCHAR NOT NULL
);

CREATE TABLE _base.map_lines (
    input_id INTEGER NOT NULL,
    term VARCHAR NOT NULL,
    xs FLOAT[] NOT NULL,
    ys FLOAT[] NOT NULL,
    head VARCHAR,
    tail VARCHAR,
    is_dashed BOOLEAN NOT NULL
);

-- Format 1 tested gene sets against their own genes alone, so they are tested again.
DELETE FROM _base.enrichment WHERE input_id IN (SELECT input_id FROM _base.given_terms);
DELETE FROM _base.annotated WHERE input_id IN (SELECT input_id FROM _base.given_terms);

-- What is derived from the samples ------------------------------------------------------------

CREATE TABLE _base.tested (
    input_id INTEGER PRIMARY KEY,
    tested_against VARCHAR NOT NULL,
    n_changing INTEGER,
    p_response DOUBLE,
    responds BOOLEAN,
    evidence VARCHAR NOT NULL
);

CREATE TABLE _base.questions (
    input_id INTEGER NOT NULL,
    test VARCHAR NOT NULL,
    condition VARCHAR,
    answer INTEGER NOT NULL
);

CREATE TABLE _base.answers (
    input_id INTEGER NOT NULL,
    gene VARCHAR NOT NULL,
    log_p DOUBLE[] NOT NULL,
    log_p_adjusted DOUBLE[] NOT NULL,
    errors FLOAT[] NOT NULL
);

CREATE TABLE _base.scores (
    module_id INTEGER NOT NULL,
    scores FLOAT[] NOT NULL
);

CREATE TABLE _base.responses (
    module_id INTEGER NOT NULL,
    condition VARCHAR NOT NULL,
    versus VARCHAR,
    largest FLOAT NOT NULL,
    peak DOUBLE NOT NULL,
    onset DOUBLE,
    log_p FLOAT,
    log_p_adjusted FLOAT
);

-- The linear model as SQL needs it, and the activities that it gives --------------------------

CREATE TABLE _base.scorable (
    input_id INTEGER PRIMARY KEY,
    resolution INTEGER NOT NULL,
    reference_points INTEGER[] NOT NULL,
    positions INTEGER[] NOT NULL
);

CREATE TABLE _base.backgrounds (
    input_id INTEGER NOT NULL,
    place INTEGER NOT NULL,
    n_genes INTEGER NOT NULL,
    total DOUBLE NOT NULL,
    squares DOUBLE NOT NULL
);

CREATE TABLE _base.model_axes (
    input_id INTEGER NOT NULL,
    has_blocks BOOLEAN NOT NULL,
    freedom INTEGER NOT NULL,
    axis DOUBLE[] NOT NULL
);

CREATE TABLE _base.t_tails (
    freedom INTEGER NOT NULL,
    step INTEGER NOT NULL,
    remainder DOUBLE NOT NULL,
    rise DOUBLE NOT NULL
);

CREATE TABLE _base.contrasts (
    input_id INTEGER NOT NULL,
    point INTEGER NOT NULL,
    has_blocks BOOLEAN NOT NULL,
    weights DOUBLE[] NOT NULL,
    variance_factor DOUBLE NOT NULL
);

CREATE TABLE _base.scored (input_id INTEGER NOT NULL, dataset_id INTEGER NOT NULL);

CREATE TABLE _base.set_activities (
    input_id INTEGER NOT NULL,
    dataset_id INTEGER NOT NULL,
    set_key INTEGER NOT NULL,
    point INTEGER NOT NULL,
    n_genes INTEGER NOT NULL,
    score DOUBLE NOT NULL,
    log_p FLOAT,
    log_p_adjusted FLOAT
);

-- Orthologues, and names that are read file by file -------------------------------------------

CREATE TABLE _base.given_orthologs (
    input_id INTEGER NOT NULL,
    side VARCHAR NOT NULL,
    gene VARCHAR NOT NULL,
    other_side VARCHAR NOT NULL,
    other_gene VARCHAR NOT NULL,
    support INTEGER NOT NULL
);

CREATE TABLE _base.organisms (
    organism INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    n_genes INTEGER NOT NULL,
    has_loci BOOLEAN NOT NULL,
    has_orthologs BOOLEAN NOT NULL
);

CREATE TABLE _base.numberings (platform INTEGER NOT NULL, n_listed INTEGER NOT NULL);

CREATE TABLE _base.readings (
    input_id INTEGER NOT NULL,
    reading INTEGER NOT NULL,
    organism INTEGER NOT NULL,
    platform INTEGER NOT NULL,
    is_recased BOOLEAN NOT NULL
);
INSERT INTO _base.readings SELECT input_id, 1, 1, 0, false FROM _base.inputs;

ALTER TABLE _base.name_records ADD COLUMN side VARCHAR DEFAULT '';
ALTER TABLE _base.spellings ADD COLUMN is_apart BOOLEAN DEFAULT false;
ALTER TABLE _base.lexicon ADD COLUMN organism INTEGER;
ALTER TABLE _base.lexicon ADD COLUMN platform INTEGER;
ALTER TABLE _base.lexicon ADD COLUMN linked_by VARCHAR;
ALTER TABLE _base.resolved ADD COLUMN reading INTEGER DEFAULT 1;
ALTER TABLE _base.resolved ADD COLUMN linked_by VARCHAR;
DELETE FROM _base.prepared WHERE step IN ('spellings', 'lexicon');
