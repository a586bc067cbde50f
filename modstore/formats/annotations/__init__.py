"""Readers of ontologies, annotations, gene sets and pathway maps."""
