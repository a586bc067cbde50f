-- The p-value up to which a term, a regulator or an activity counts.
CREATE OR REPLACE MACRO _base.significant() AS 0.05::DOUBLE;
