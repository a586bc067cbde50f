"""`python -m modstore`."""

from modstore.cli.main import run

run()
