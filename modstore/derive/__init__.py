"""Keeping what is derived from the inputs and the modules up to date."""
