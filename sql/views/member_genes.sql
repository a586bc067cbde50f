-- One row: a member of a module, and the gene that it stands for in the module's data set.
CREATE OR REPLACE VIEW _base.member_genes AS
SELECT members.*, gene_id
FROM _base.members AS members
JOIN (
    SELECT module_id, reading
    FROM _base.modules JOIN _base.runs USING (run_id) JOIN _base.readings USING (input_id)
) AS modules USING (module_id)
JOIN _base.resolved AS resolved ON resolved.reading = modules.reading AND resolved.name = members.gene;
