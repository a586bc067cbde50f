"""Runs the SQL that resolves names, prepares references and annotates modules."""
