"""Words and known motifs in promoters. Like the miners, this never sees the database."""
