-- One row: a target in one network, with its regulators.
SELECT network, target, list(regulator ORDER BY regulator) AS regulators FROM regulations GROUP BY ALL;
