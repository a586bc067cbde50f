-- One row: one of the 100 best modules of a latest run, and the theme that it belongs to.
-- A theme takes the id of the first module that showed it. See docs/history.md.
CREATE OR REPLACE VIEW recurrences AS
SELECT theme_id, module_id, dataset, miner, rank, n_genes, jaccard
FROM _base.placings JOIN latest_modules USING (module_id)
WHERE theme_id IS NOT NULL;
