-- One row: a gene of a module in one condition of the data that was mined, inside the module or not.
-- log2 and z hold a value for each of `times`; z is scaled within the condition, and 0 if flat.
CREATE OR REPLACE VIEW module_profiles AS
WITH sliced AS (
    SELECT
        modules.module_id, modules.run_id, genes.gene, genes.gene_id, courses.condition,
        list_contains(modules.conditions, courses.condition) AS in_module,
        courses.times,
        genes.profile[first_point:last_point] AS log2
    FROM _base.modules AS modules
    JOIN _base.runs AS runs USING (run_id)
    JOIN _base.courses AS courses USING (input_id)
    JOIN _base.members AS members USING (module_id)
    JOIN _base.dataset_genes AS genes USING (input_id, gene)
),
described AS (
    SELECT *, list_avg(log2) AS mean, list_stddev_pop(log2) AS spread FROM sliced
)
SELECT
    * EXCLUDE (mean, spread),
    list_transform(log2, lambda value: (value - mean) / CASE WHEN spread > 1e-12 THEN spread ELSE 'inf' END) AS z
FROM described;
