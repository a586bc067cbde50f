-- Gives each gene the symbol that it has in the first organism, and counts the ids that are numbers.
INSERT INTO _base.symbols SELECT gene_id, arg_min(symbol, organism) FROM own_symbols GROUP BY gene_id;

INSERT INTO _base.numberings
SELECT platform, count(DISTINCT name) FROM _base.lexicon WHERE tier < 3 AND name NOT GLOB '*[!0-9]*' GROUP BY platform;
