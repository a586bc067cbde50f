-- Gives the genes of one organism the ids of their orthologues in the organisms before it, and records it.
-- $organism, $name, $has_loci: as in _base.organisms. $namesakes: those of them that use the same symbols
-- in some case. Equal symbols stand in for a table of orthologues where there is none.
CREATE OR REPLACE TEMP TABLE listed_pairs AS
WITH given AS (
    SELECT input_id, side, gene, other_side, other_gene, support FROM _base.given_orthologs
    UNION ALL SELECT input_id, other_side, other_gene, side, gene, support FROM _base.given_orthologs
)
SELECT own.gene_id AS own_id, other.gene_id, support
FROM given
JOIN record_genes AS own ON (own.input_id, own.side, own.id) = (given.input_id, given.side, given.gene)
JOIN record_genes AS other ON (other.input_id, other.side, other.id) = (given.input_id, other_side, other_gene)
WHERE own.organism = $organism AND other.organism < $organism;

INSERT INTO _base.organisms
SELECT $organism, $name, count(DISTINCT gene_id), $has_loci, EXISTS (FROM listed_pairs)
FROM record_genes WHERE organism = $organism;

CREATE OR REPLACE TEMP TABLE new_ids AS
WITH same_symbols AS (
    SELECT DISTINCT own.gene_id AS own_id, other.gene_id, other.organism
    FROM _base.lexicon AS own JOIN _base.lexicon AS other USING (folded, tier)
    WHERE tier = 2 AND own.organism = $organism AND other.organism < $organism
),
pairs AS (
    SELECT own_id, gene_id, 'orthologue' AS linked_by, (count(organism) > 0, support) AS strength
    FROM (SELECT own_id, gene_id, sum(support) AS support FROM listed_pairs GROUP BY ALL)
    LEFT JOIN same_symbols USING (own_id, gene_id)
    GROUP BY own_id, gene_id, support
    UNION ALL
    SELECT DISTINCT own_id, gene_id, 'symbol', (true, 0) FROM same_symbols
    WHERE list_contains($namesakes::INTEGER[], organism) AND NOT EXISTS (FROM listed_pairs)
),
-- Each must be the other's one best partner, so two genes of one organism never become one.
links AS (
    SELECT own_id, gene_id, linked_by FROM pairs
    QUALIFY count(*) OVER (PARTITION BY own_id ORDER BY strength DESC) = 1
        AND count(*) OVER (PARTITION BY gene_id ORDER BY strength DESC) = 1
)
FROM links
UNION ALL
-- A gene that only happens to have another organism's id must not pass for that gene.
SELECT DISTINCT gene_id, gene_id || ' (' || $name || ')', NULL
FROM record_genes
WHERE organism = $organism AND gene_id <> '' AND gene_id NOT IN (SELECT own_id FROM links)
    AND gene_id IN (SELECT gene_id FROM record_genes WHERE organism < $organism);

UPDATE _base.lexicon AS old SET gene_id = new_ids.gene_id, linked_by = new_ids.linked_by
FROM new_ids WHERE organism = $organism AND old.gene_id = own_id;
UPDATE record_genes AS old SET gene_id = new_ids.gene_id
FROM new_ids WHERE organism = $organism AND old.gene_id = own_id;
UPDATE own_symbols AS old SET gene_id = new_ids.gene_id
FROM new_ids WHERE organism = $organism AND old.gene_id = own_id;
