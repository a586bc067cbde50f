-- Empties the lexicon, before it is built again.
DELETE FROM _base.lexicon;
DELETE FROM _base.symbols;
DELETE FROM _base.organisms;
DELETE FROM _base.numberings;
CREATE OR REPLACE TEMP TABLE record_genes (input_id INTEGER, side VARCHAR, id VARCHAR, organism INTEGER, gene_id VARCHAR);
CREATE OR REPLACE TEMP TABLE own_symbols (organism INTEGER, gene_id VARCHAR, symbol VARCHAR);
