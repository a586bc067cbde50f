-- One row: a data set. $dataset: its name, or null for all.
SELECT * FROM datasets WHERE dataset = coalesce($dataset, dataset) ORDER BY dataset;
