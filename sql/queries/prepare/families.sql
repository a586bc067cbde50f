-- Stores the families of the latest run of each miner on one data set. $input_id: the data set.
DELETE FROM _base.families WHERE input_id = $input_id;

INSERT INTO _base.families
SELECT $input_id, *
FROM families_of((
    SELECT list(run_id)
    FROM (SELECT max(run_id) AS run_id FROM _base.runs WHERE input_id = $input_id GROUP BY miner)
));
