"""Connections to the store, its schema, and safe publishing."""
