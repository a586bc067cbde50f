"""Files to tables: read an input whole, then store it as a new version."""
