"""Run the benchmarks named, or all, and print their tables as Markdown."""

import argparse
import logging
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.harness import SkipError, print_markdown

NAMES = (
    "rivals",
    "features",
    "linear_model",
    "null_experiments",
    "programs",
    "activities",
    "enrichment",
    "snapshots",
    "ccc",
    "edisa",
    "noise",
    "regulators",
    "ccc_quality",
    "adaptive",
    "reading",
    "references",
    "syncing",
    "crashes",
    "catalog",
    "reports",
    "motifs",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"no such benchmark: {', '.join(unknown)}")
    logging.getLogger("modstore").setLevel(logging.ERROR)
    for name in names:
        print(f"\n## {name}\n", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            try:
                for table in import_module(f"benchmarks.{name}").measure(Path(folder)):
                    print_markdown(table)
            except SkipError as reason:
                print(f"Skipped: {reason}")


if __name__ == "__main__":
    main()
