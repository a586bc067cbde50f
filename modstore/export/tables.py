"""GMT, and tables with a row for each gene of each module."""

import re
from functools import partial
from itertools import islice
from pathlib import Path

from modstore.export.selected import Selected, rows_of
from modstore.output import inert, write_delimited


def write_gmt(selected: Selected, path: Path) -> None:
    genes = iter(selected.genes["gene"].to_pylist())
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for module in selected.rows:
            cells = [
                f"{module['dataset']}_{module['miner']}_{module['module_id']}",
                f"{module['kind']}:{','.join(module['conditions'])}",
                *islice(genes, module["n_genes"]),
            ]
            # GMT has no quoting, so a tab or line break inside a name cannot be kept.
            print(*(inert(re.sub(r"[\t\r\n]", " ", cell)) for cell in cells), sep="\t", file=file)


def _write_delimited(delimiter: str, selected: Selected, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        write_delimited(file, rows_of(selected.genes_with_modules), delimiter)


write_tsv, write_csv = partial(_write_delimited, "\t"), partial(_write_delimited, ",")


def write_parquet(selected: Selected, path: Path) -> None:
    import pyarrow.parquet as pq

    pq.write_table(selected.genes_with_modules, path)
