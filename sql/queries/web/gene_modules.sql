-- One row: a latest module that holds a gene. $name: the gene.
SELECT * EXCLUDE (gene) FROM modules_with($name);
