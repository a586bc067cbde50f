"""Modules as files for other tools."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from modstore.db.catalog import Catalog, Row
from modstore.errors import unknown
from modstore.output import inert, replacing

_MODULE_COLUMNS = (
    *("module_id", "dataset", "run_id", "miner", "kind", "rank", "pattern", "conditions"),
    *("time_start", "time_end", "n_genes", "p_value", "p_adjusted", "function", "regulators"),
    *("family_id", "family_rank", "support"),
)
_GENE_COLUMNS = ("gene", "gene_id", "symbol", "score", "support")

Members = Iterator[tuple[Row, list[Row]]]


def export_modules(catalog: Catalog, modules: Sequence[Row], path: Path) -> None:
    """Write modules, in the order given, in the format that the path's extension names."""
    extension = path.suffix.lower()
    if extension not in _WRITERS:
        raise unknown("export format", extension, _WRITERS)
    by_id = {module["module_id"]: module for module in modules}
    genes = catalog.rows("catalog/members", module_ids=list(by_id))
    members = ((by_id[key], list(rows)) for key, rows in groupby(genes, itemgetter("module_id")))
    with replacing(path) as draft:
        _WRITERS[extension](members, draft)


def _write_gmt(members: Members, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for module, genes in members:
            cells = [
                f"{module['dataset']}_{module['miner']}_{module['module_id']}",
                f"{module['kind']}:{','.join(module['conditions'])}",
                *(gene["gene"] for gene in genes),
            ]
            # GMT has no quoting, so a tab or line break inside a name cannot be kept.
            print(*(inert(re.sub(r"[\t\r\n]", " ", cell)) for cell in cells), sep="\t", file=file)


def _write_tsv(members: Members, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow([*_MODULE_COLUMNS, *_GENE_COLUMNS[:-1], "gene_support"])
        for module, genes in members:
            flat = module | {"conditions": ",".join(module["conditions"])}
            shared = [inert(flat[column]) for column in _MODULE_COLUMNS]
            writer.writerows(shared + [inert(gene[c]) for c in _GENE_COLUMNS] for gene in genes)


_WRITERS: dict[str, Callable[[Members, Path], None]] = {".gmt": _write_gmt, ".tsv": _write_tsv}
