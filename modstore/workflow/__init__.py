"""The jobs that write the store. Each publishes once, so it happens whole or not at all."""
