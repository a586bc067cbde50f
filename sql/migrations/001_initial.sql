-- The tables behind the public views. They live in the schema _base, and only modstore writes them.
-- Only small tables have keys; queries/integrity.sql checks the rest before a store is published.
CREATE SCHEMA _base;

CREATE TABLE _base.migrations (
    format INTEGER PRIMARY KEY,
    version VARCHAR NOT NULL,
    applied_at TIMESTAMP NOT NULL
);

-- The last id handed out. Unlike max(id) it does not fall when rows are removed.
CREATE TABLE _base.counters (name VARCHAR PRIMARY KEY, last_id INTEGER NOT NULL);
INSERT INTO _base.counters VALUES ('input', 0), ('run', 0), ('module', 0), ('job', 0), ('resolution', 0);

-- One row: how every module in the store is annotated.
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
    options VARCHAR NOT NULL,  -- JSON
    release VARCHAR,
    contents VARCHAR NOT NULL,  -- what was read, in words
    added_at TIMESTAMP NOT NULL
);

CREATE TABLE _base.datasets (
    input_id INTEGER PRIMARY KEY,
    n_genes INTEGER NOT NULL,
    scale VARCHAR NOT NULL,
    scale_is_guess BOOLEAN NOT NULL,
    time_unit VARCHAR,
    reference VARCHAR NOT NULL  -- first, zero or a condition
);

-- A point is one condition at one time. Points count from 1, by condition and then time.
CREATE TABLE _base.points (
    input_id INTEGER NOT NULL,
    point INTEGER NOT NULL,
    condition VARCHAR NOT NULL,
    time DOUBLE NOT NULL,
    first_point INTEGER NOT NULL,  -- of this condition
    last_point INTEGER NOT NULL
);

-- A sample that several conditions share has one position for each.
CREATE TABLE _base.samples (
    input_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    point INTEGER NOT NULL,
    sample VARCHAR NOT NULL,
    size_factor DOUBLE
);

-- Lists load and scan several times faster than a row for each value.
CREATE TABLE _base.genes (
    input_id INTEGER NOT NULL,
    gene VARCHAR NOT NULL,
    profile DOUBLE[] NOT NULL,  -- the mean log2 value at each point
    replicates DOUBLE[]  -- the log2 value at each position; null where it would equal profile
);

CREATE TABLE _base.name_records (
    input_id INTEGER NOT NULL,
    authority INTEGER NOT NULL,  -- where files disagree, the lowest names the gene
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

-- The terms of an ontology, or the sets of a file that needs none.
CREATE TABLE _base.given_terms (
    input_id INTEGER NOT NULL,
    term VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    namespace VARCHAR NOT NULL,
    is_obsolete BOOLEAN NOT NULL,
    parents VARCHAR[] NOT NULL,  -- by is_a and part_of
    alt_ids VARCHAR[] NOT NULL,
    replaced_by VARCHAR[] NOT NULL
);

CREATE TABLE _base.given_annotations (
    input_id INTEGER NOT NULL,
    gene VARCHAR NOT NULL,
    term VARCHAR NOT NULL,
    evidence VARCHAR
);

-- What was mined -----------------------------------------------------------------------------

CREATE TABLE _base.runs (
    run_id INTEGER PRIMARY KEY,
    input_id INTEGER NOT NULL,
    miner VARCHAR NOT NULL,
    params VARCHAR NOT NULL,  -- JSON
    seed BIGINT NOT NULL,
    version VARCHAR NOT NULL,
    created_at TIMESTAMP NOT NULL,
    account VARCHAR NOT NULL  -- how many candidates passed each step, in words
);

CREATE TABLE _base.modules (
    module_id INTEGER NOT NULL,
    run_id INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    rank INTEGER NOT NULL,
    pattern VARCHAR,
    time_start DOUBLE NOT NULL,
    time_end DOUBLE NOT NULL,
    conditions VARCHAR[] NOT NULL,
    n_genes INTEGER NOT NULL,
    log_p DOUBLE,  -- natural logarithms
    log_p_adjusted DOUBLE,
    support DOUBLE
);

CREATE TABLE _base.members (
    module_id INTEGER NOT NULL,
    gene VARCHAR NOT NULL,
    score DOUBLE,
    support DOUBLE
);

-- run_id is null for genes left out on import, and condition where the reason holds for all.
CREATE TABLE _base.left_out (
    input_id INTEGER NOT NULL,
    run_id INTEGER,
    condition VARCHAR,
    reason VARCHAR NOT NULL,
    genes VARCHAR[] NOT NULL
);

-- What `sync` did. A task is not done again while its fingerprint stays the same.
CREATE TABLE _base.jobs (
    job_id INTEGER NOT NULL,
    kind VARCHAR NOT NULL,  -- that of the input, or report
    name VARCHAR NOT NULL,
    file VARCHAR NOT NULL,  -- relative to the configuration
    status VARCHAR NOT NULL,  -- done or failed
    detail VARCHAR NOT NULL,  -- what was done, or why it failed
    started_at TIMESTAMP NOT NULL,
    seconds DOUBLE NOT NULL,
    fingerprint VARCHAR,  -- of the content and settings; null after a failure that may pass by itself
    input_id INTEGER,
    run_ids INTEGER[] NOT NULL
);

-- The names of the views and macros that modstore installed, to tell them from a user's own.
CREATE TABLE _base.definitions (name VARCHAR NOT NULL);

-- What is derived from the above, and rebuilt when that changes -------------------------------

-- Every gene name in any input, and the gene that it stands for.
CREATE TABLE _base.spellings (
    name VARCHAR NOT NULL,
    is_measured BOOLEAN NOT NULL,
    keeps_case BOOLEAN NOT NULL  -- a data set has another gene that differs only in case
);
CREATE TABLE _base.resolved (
    name VARCHAR NOT NULL,
    gene_id VARCHAR NOT NULL,
    matched_by VARCHAR NOT NULL,
    is_folded BOOLEAN NOT NULL
);

-- Every name that the name records know. Tiers: 1 id, 2 symbol, 3 alias.
CREATE TABLE _base.lexicon (
    name VARCHAR NOT NULL,
    folded VARCHAR NOT NULL,
    tier TINYINT NOT NULL,
    gene_id VARCHAR NOT NULL
);
CREATE TABLE _base.symbols (gene_id VARCHAR NOT NULL, symbol VARCHAR NOT NULL);

-- The inputs whose derived rows exist, and what those rows were derived under.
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
    share DOUBLE NOT NULL  -- of all the weight into the target
);

-- One row a network. kernel[i][j] is the TFRank score that regulator i gets from a unit of mass
-- arriving at regulator j. Regulators are in order of id, and regulator j has the key first_key + j.
CREATE TABLE _base.kernels (
    input_id INTEGER NOT NULL,
    network VARCHAR NOT NULL,
    first_key INTEGER NOT NULL,
    regulators VARCHAR[] NOT NULL,
    symbols VARCHAR[] NOT NULL,
    kernel DOUBLE[][] NOT NULL
);

-- Where a gene's mass goes in one step: to these regulators, in these shares.
-- A regulator also has minus its own key, with the share that never leaves it.
CREATE TABLE _base.routes (
    input_id INTEGER NOT NULL,
    gene_id VARCHAR NOT NULL,
    keys INTEGER[] NOT NULL,
    shares DOUBLE[] NOT NULL
);

-- A family is the terms of one source and namespace: they share a background and a correction.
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
    term_keys INTEGER[] NOT NULL,  -- propagated
    direct_keys INTEGER[] NOT NULL
);

-- The families of each data set's latest runs. input_id is the data set.
CREATE TABLE _base.families (
    input_id INTEGER NOT NULL,
    module_id INTEGER NOT NULL,
    family_id INTEGER NOT NULL,
    family_rank INTEGER NOT NULL,
    jaccard DOUBLE NOT NULL
);

-- The runs that have been annotated with each reference.
CREATE TABLE _base.annotated (input_id INTEGER NOT NULL, run_id INTEGER NOT NULL);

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
