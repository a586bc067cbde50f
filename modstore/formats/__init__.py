"""Readers: one for each file format. None of them sees the database."""
