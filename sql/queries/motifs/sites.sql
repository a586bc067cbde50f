-- One row: a known motif, and a gene whose promoter has it. $input_id: the promoters.
SELECT motif_key, gene_id FROM _base.motif_sites WHERE input_id = $input_id;
