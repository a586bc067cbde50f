-- One row: a regulator with a direct target in a module, in the recommended ranking.
CREATE OR REPLACE VIEW regulators AS
SELECT * FROM _base.label_regulators('_base.regulators');
