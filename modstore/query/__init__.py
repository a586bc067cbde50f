"""The questions that only read the store."""
