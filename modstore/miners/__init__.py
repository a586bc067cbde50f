"""Miners turn `Profiles` into modules. None of them sees the database."""
