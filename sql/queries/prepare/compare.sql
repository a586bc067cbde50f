-- Stores the comparisons that history.sql found to be missing.
INSERT INTO _base.history BY NAME SELECT * FROM _base.compare_pairs('uncompared', best := 500);
