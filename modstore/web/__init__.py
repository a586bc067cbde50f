"""`modstore serve`: the catalog in a browser and as JSON, read-only."""
