-- One row: a rule that the store breaks. These stand in for the keys that large tables lack.
SELECT rule FROM (VALUES
    ('a module id is repeated',
        (SELECT count(*) <> count(DISTINCT module_id) FROM _base.modules)),
    ('the ranks of a run are not 1, 2, 3...',
        EXISTS (
            SELECT 1 FROM _base.modules GROUP BY run_id
            HAVING count(DISTINCT rank) <> count(*) OR max(rank) <> count(*)
        )),
    ('a module has no run',
        EXISTS (SELECT 1 FROM _base.modules ANTI JOIN _base.runs USING (run_id))),
    ('a run has no data set',
        EXISTS (SELECT 1 FROM _base.runs ANTI JOIN _base.datasets USING (input_id))),
    ('the members of modules do not add up',
        (SELECT coalesce(sum(n_genes), 0) FROM _base.modules) <> (SELECT count(*) FROM _base.members)),
    ('the genes of data sets do not add up',
        (SELECT coalesce(sum(n_genes), 0) FROM _base.datasets) <> (SELECT count(*) FROM _base.genes)),
    ('a name has two current versions',
        EXISTS (SELECT 1 FROM _base.inputs WHERE is_current GROUP BY kind, name HAVING count(*) > 1)),
    ('a gene name is unresolved',
        (SELECT count(*) FROM _base.spellings) <> (SELECT count(DISTINCT name) FROM _base.resolved))
) AS rules(rule, is_broken)
WHERE is_broken;
