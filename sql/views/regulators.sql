-- One row: a regulator with a direct target in a module, ranked by Fisher's test.
CREATE OR REPLACE VIEW regulators AS
SELECT * FROM _base.label_regulators('_base.regulators');
