"""Readers of tables of gene names, and of orthologues."""
