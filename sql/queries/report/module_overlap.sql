-- One row: an edge of the overlap graph, drawn from the EDISA paper's 0.15. $module_ids: a list.
SELECT * FROM module_overlap(0.15, among := $module_ids) ORDER BY ALL;
