-- Whether two terms of a module say different things: they share less than a third of the smaller
-- one's genes. one, other: each with a name and a list of genes.
CREATE OR REPLACE MACRO _base.are_distinct(one, other) AS
lower(one.name) <> lower(other.name)
AND 3 * len(list_intersect(one.genes, other.genes)) < least(len(one.genes), len(other.genes));
