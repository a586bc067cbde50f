"""The `modstore` command: parse, call `Store`, print."""
