"""Promoters, genomes and known motifs."""
