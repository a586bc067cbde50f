-- One row: a term that a module is enriched for, at p_value <= 0.05 before correction.
CREATE OR REPLACE VIEW enrichment AS
SELECT * FROM _base.label_enrichment('_base.enrichment');
