"""The design of an experiment, from the names of its samples, read together."""
