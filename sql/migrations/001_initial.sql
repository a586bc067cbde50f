-- The tables behind the public views. They live in the schema _base, and only modstore writes them.
-- Only small tables have keys; queries/integrity.sql checks the rest before a store is published.
-- comments.toml says what each table and column holds.
CREATE SCHEMA _base;

CREATE TABLE _base.migrations (
    format INTEGER PRIMARY KEY,
    version VARCHAR NOT NULL,
    applied_at TIMESTAMP NOT NULL
);

CREATE TABLE _base.counters (name VARCHAR PRIMARY KEY, last_id INTEGER NOT NULL);
INSERT INTO _base.counters SELECT unnest(['input', 'run', 'module', 'job', 'resolution', 'compared']), 0;

CREATE TABLE _base.settings (
    test VARCHAR NOT NULL CHECK (test IN ('hypergeometric', 'ease')),
    correction VARCHAR NOT NULL CHECK (correction IN ('bh', 'bonferroni')),
    excluded_evidence VARCHAR[] NOT NULL,
    diffusion DOUBLE NOT NULL,
    steps INTEGER NOT NULL
);
INSERT INTO _base.settings VALUES ('hypergeometric', 'bh', [], 0.25, 100);

-- What was added -----------------------------------------------------------------------------

CREATE TABLE _base.inputs (
    input_id INTEGER PRIMARY KEY,
    kind VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    version INTEGER NOT NULL,
    is_current BOOLEAN NOT NULL,
    file VARCHAR NOT NULL,
    sha256 VARCHAR NOT NULL,
    options VARCHAR NOT NULL,
    release VARCHAR,
    contents VARCHAR NOT NULL,
    added_at TIMESTAMP NOT NULL
);

CREATE TABLE _base.datasets (
    input_id INTEGER PRIMARY KEY,
    n_genes INTEGER NOT NULL,
    scale VARCHAR NOT NULL,
    scale_is_guess BOOLEAN NOT NULL,
    time_unit VARCHAR,
    reference VARCHAR NOT NULL
);

CREATE TABLE _base.points (
    input_id INTEGER NOT NULL,
    point INTEGER NOT NULL,
    condition VARCHAR NOT NULL,
    time DOUBLE NOT NULL,
    first_point INTEGER NOT NULL,
    last_point INTEGER NOT NULL
);

CREATE TABLE _base.samples (
    input_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    point INTEGER NOT NULL,
    sample VARCHAR NOT NULL,
    size_factor DOUBLE
);

CREATE TABLE _base.genes (
    input_id INTEGER NOT NULL,
    gene VARCHAR NOT NULL,
    profile DOUBLE[] NOT NULL,
    replicates DOUBLE[]
);

CREATE TABLE _base.name_records (
    input_id INTEGER NOT NULL,
    authority INTEGER NOT NULL,
    id VARCHAR NOT NULL,
    symbol VARCHAR,
    other_ids VARCHAR[] NOT NULL,
    aliases VARCHAR[] NOT NULL
);

CREATE TABLE _base.given_edges (
    input_id INTEGER NOT NULL,
    regulator VARCHAR NOT NULL,
    target VARCHAR NOT NULL,
    weight DOUBLE NOT NULL,
    sign TINYINT NOT NULL
);

CREATE TABLE _base.given_terms (
    input_id INTEGER NOT NULL,
    term VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    namespace VARCHAR NOT NULL,
    is_obsolete BOOLEAN NOT NULL,
    parents VARCHAR[] NOT NULL,
    alt_ids VARCHAR[] NOT NULL,
    replaced_by VARCHAR[] NOT NULL
);

CREATE TABLE _base.given_annotations (
    input_id INTEGER NOT NULL,
    gene VARCHAR NOT NULL,
    term VARCHAR NOT NULL,
    evidence VARCHAR
);

CREATE TABLE _base.given_promoters (
    input_id INTEGER NOT NULL,
    gene VARCHAR NOT NULL,
    sequence VARCHAR NOT NULL
);

CREATE TABLE _base.given_motifs (
    input_id INTEGER NOT NULL,
    place INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    regulators VARCHAR[] NOT NULL,
    counts DOUBLE[][] NOT NULL,
    is_consensus BOOLEAN NOT NULL
);

-- What was mined -----------------------------------------------------------------------------

CREATE TABLE _base.runs (
    run_id INTEGER PRIMARY KEY,
    input_id INTEGER NOT NULL,
    miner VARCHAR NOT NULL,
    params VARCHAR NOT NULL,
    seed BIGINT NOT NULL,
    version VARCHAR NOT NULL,
    created_at TIMESTAMP NOT NULL,
    account VARCHAR NOT NULL
);

CREATE TABLE _base.modules (
    module_id INTEGER NOT NULL,
    run_id INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    rank INTEGER NOT NULL,
    pattern VARCHAR,
    label VARCHAR,
    time_start DOUBLE NOT NULL,
    time_end DOUBLE NOT NULL,
    conditions VARCHAR[] NOT NULL,
    n_genes INTEGER NOT NULL,
    log_p DOUBLE,
    log_p_adjusted DOUBLE,
    support DOUBLE
);

CREATE TABLE _base.members (
    module_id INTEGER NOT NULL,
    gene VARCHAR NOT NULL,
    score DOUBLE,
    support DOUBLE,
    sign TINYINT NOT NULL,
    lag INTEGER NOT NULL
);

CREATE TABLE _base.left_out (
    input_id INTEGER NOT NULL,
    run_id INTEGER,
    condition VARCHAR,
    reason VARCHAR NOT NULL,
    genes VARCHAR[] NOT NULL
);

CREATE TABLE _base.jobs (
    job_id INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    file VARCHAR NOT NULL,
    status VARCHAR NOT NULL,
    detail VARCHAR NOT NULL,
    started_at TIMESTAMP NOT NULL,
    seconds DOUBLE NOT NULL,
    fingerprint VARCHAR,
    input_id INTEGER,
    run_ids INTEGER[] NOT NULL
);

CREATE TABLE _base.definitions (name VARCHAR NOT NULL);

-- What is derived from the above, and rebuilt when that changes -------------------------------

CREATE TABLE _base.spellings (
    name VARCHAR NOT NULL,
    is_measured BOOLEAN NOT NULL,
    keeps_case BOOLEAN NOT NULL
);
CREATE TABLE _base.resolved (
    name VARCHAR NOT NULL,
    gene_id VARCHAR NOT NULL,
    matched_by VARCHAR NOT NULL,
    is_folded BOOLEAN NOT NULL
);

CREATE TABLE _base.lexicon (
    name VARCHAR NOT NULL,
    folded VARCHAR NOT NULL,
    tier TINYINT NOT NULL,
    gene_id VARCHAR NOT NULL
);
CREATE TABLE _base.symbols (gene_id VARCHAR NOT NULL, symbol VARCHAR NOT NULL);

CREATE TABLE _base.prepared (
    input_id INTEGER NOT NULL,
    step VARCHAR NOT NULL,
    basis VARCHAR NOT NULL
);

CREATE TABLE _base.edges (
    input_id INTEGER NOT NULL,
    regulator_index INTEGER NOT NULL,
    regulator VARCHAR NOT NULL,
    target VARCHAR NOT NULL,
    weight DOUBLE NOT NULL,
    sign TINYINT NOT NULL,
    share DOUBLE NOT NULL
);

CREATE TABLE _base.kernels (
    input_id INTEGER NOT NULL,
    network VARCHAR NOT NULL,
    first_key INTEGER NOT NULL,
    regulators VARCHAR[] NOT NULL,
    symbols VARCHAR[] NOT NULL,
    kernel DOUBLE[][] NOT NULL
);

CREATE TABLE _base.routes (
    input_id INTEGER NOT NULL,
    gene_id VARCHAR NOT NULL,
    keys INTEGER[] NOT NULL,
    shares DOUBLE[] NOT NULL
);

CREATE TABLE _base.source_terms (
    input_id INTEGER NOT NULL,
    term_key INTEGER NOT NULL,
    family_key INTEGER NOT NULL,
    term VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    namespace VARCHAR NOT NULL
);
CREATE TABLE _base.gene_terms (
    input_id INTEGER NOT NULL,
    gene_id VARCHAR NOT NULL,
    family_key INTEGER NOT NULL,
    term_keys INTEGER[] NOT NULL,
    direct_keys INTEGER[] NOT NULL
);

CREATE TABLE _base.families (
    input_id INTEGER NOT NULL,
    module_id INTEGER NOT NULL,
    family_id INTEGER NOT NULL,
    family_rank INTEGER NOT NULL,
    jaccard DOUBLE NOT NULL
);

CREATE TABLE _base.annotated (
    input_id INTEGER NOT NULL,
    run_id INTEGER NOT NULL,
    annotated_at TIMESTAMP NOT NULL
);

CREATE TABLE _base.motif_sites (
    input_id INTEGER NOT NULL,
    motif_key INTEGER NOT NULL,
    gene_id VARCHAR NOT NULL
);

CREATE TABLE _base.motifs (
    input_id INTEGER NOT NULL,
    module_id INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    motif VARCHAR NOT NULL,
    words VARCHAR[] NOT NULL,
    motif_keys INTEGER[] NOT NULL,
    matrix DOUBLE[][] NOT NULL,
    hits INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    marked INTEGER NOT NULL,
    total INTEGER NOT NULL,
    fold DOUBLE NOT NULL,
    log_p DOUBLE NOT NULL,
    log_p_adjusted DOUBLE NOT NULL
);

CREATE TABLE _base.history (
    old_run_id INTEGER NOT NULL,
    new_run_id INTEGER NOT NULL,
    old_module_id INTEGER,
    new_module_id INTEGER,
    change VARCHAR NOT NULL,
    old_size INTEGER,
    new_size INTEGER,
    shared INTEGER,
    jaccard DOUBLE
);

CREATE TABLE _base.placings (
    module_id INTEGER NOT NULL,
    size INTEGER NOT NULL,
    theme_id INTEGER,
    jaccard DOUBLE
);

CREATE TABLE _base.enrichment (
    input_id INTEGER NOT NULL,
    module_id INTEGER NOT NULL,
    term_key INTEGER NOT NULL,
    hits INTEGER NOT NULL,
    module_size INTEGER NOT NULL,
    term_size INTEGER NOT NULL,
    background_size INTEGER NOT NULL,
    n_terms INTEGER NOT NULL,
    log_p DOUBLE NOT NULL,
    log_p_adjusted DOUBLE NOT NULL
);

CREATE TABLE _base.regulators (
    input_id INTEGER NOT NULL,
    module_id INTEGER NOT NULL,
    regulator VARCHAR NOT NULL,
    rank INTEGER NOT NULL,
    score FLOAT NOT NULL,
    hits INTEGER NOT NULL,
    module_size INTEGER NOT NULL,
    n_targets INTEGER NOT NULL,
    background_size INTEGER NOT NULL,
    log_p DOUBLE NOT NULL,
    log_p_adjusted DOUBLE NOT NULL,
    targets VARCHAR[] NOT NULL,
    tfrank_score FLOAT,
    tfrank_rank INTEGER
);
