-- One row: whether the store knows any of the first names of the table given_lists, in any case.
WITH sample AS MATERIALIZED (SELECT upper(_base.without_version(trim(name))) AS folded FROM given_lists LIMIT 2000)
SELECT
    EXISTS (FROM _base.resolved SEMI JOIN sample ON folded = upper(gene_id))
    OR EXISTS (FROM _base.lexicon SEMI JOIN sample USING (folded)) AS is_known;
