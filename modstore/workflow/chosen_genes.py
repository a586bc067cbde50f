"""The genes to which a user confines a run."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from modstore.db.catalog import Catalog
from modstore.errors import InputError, UsageError
from modstore.formats.files import InputFile
from modstore.formats.tables.gene_list import GeneList, read_gene_list
from modstore.ingest.sources import as_file
from modstore.model import Mask
from modstore.notices import count, examples, notify


@dataclass(frozen=True)
class ChosenGenes:
    label: str
    sha256: str
    listed: GeneList

    @classmethod
    def read(cls, source: Any) -> "ChosenGenes":
        """From a path, a DataFrame, or any collection of names."""
        if isinstance(source, str | os.PathLike) or hasattr(source, "columns"):
            file = as_file(source)
            return cls(file.path.name, file.sha256, read_gene_list(file))
        if not isinstance(source, Iterable) or not (given := list(source)):
            raise UsageError("Give `genes` a file, or a list of at least one gene.")
        # pandas makes floats of Entrez ids if their column has a gap.
        names = sorted({f"{n:.0f}" if isinstance(n, float) else str(n).strip() for n in given})
        file = InputFile(Path("the list"), "\n".join(names).encode())
        return cls(file.label, file.sha256, GeneList([names]))

    def among(self, catalog: Catalog, input_id: int, genes: tuple[str, ...]) -> Mask:
        """Which of a data set's genes are chosen. Says which names are not among them."""
        columns = [list(dict.fromkeys(filter(None, column))) for column in self.listed.columns]
        found = [measured_genes(catalog, input_id, names) for names in columns]
        names, measured = max(zip(columns, found, strict=True), key=lambda pair: len(pair[1]))
        if not measured:
            raise InputError(
                self.label,
                f"none of its genes (such as {examples(names)}) is in the data set "
                f"(such as {examples(genes)})",
                "Check which data set is mined, or add a table of names that links the two.",
            )
        if self.listed.remark:
            notify(f"{self.label}: {self.listed.remark}")
        if skipped := self.listed.skipped:
            notify(f"{self.label}: taken for headings or numbers: {examples(skipped, 10)}.")
        if missing := [name for name in names if name not in measured]:
            notify(
                f"Of {count(len(names), 'gene name')} in {self.label}, the data set lacks "
                f"{len(missing):,}: {examples(missing, 10)}."
            )
        chosen = {gene for rows in measured.values() for gene in rows}
        return np.array([gene in chosen for gene in genes])


def measured_genes(catalog: Catalog, input_id: int, names: list[str]) -> dict[str, list[str]]:
    """The genes of a data set that each name stands for, if there are any."""
    rows = catalog.rows("mining/measured_names", names=names, input_id=input_id)
    return {row["name"]: row["genes"] for row in rows}
