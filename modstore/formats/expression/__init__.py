"""Expression data, in any of its layouts and formats."""
