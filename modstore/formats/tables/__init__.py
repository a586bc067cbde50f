"""Tables of any kind: their cells, headers and numbers, and those that list genes."""
