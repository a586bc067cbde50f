"""GMT: a line for each module."""

import re
from itertools import islice
from pathlib import Path

from modstore.export.selected import Selected
from modstore.output import inert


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
