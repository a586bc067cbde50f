"""What the methods of `Store` return, where that is more than one table."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from modstore.derive.opening import reading

if TYPE_CHECKING:
    import pandas as pd

    from modstore.query.story import Story
    from modstore.report.figures.figure import Figure
    from modstore.report.single import ModulePage


@dataclass(frozen=True)
class Outcome:
    """What `run` read, mined and wrote."""

    inputs: pd.DataFrame
    runs: pd.DataFrame
    modules: pd.DataFrame
    reports: list[Path]
    story: Story

    def __repr__(self) -> str:
        sizes = (
            f"{name}: {len(getattr(self, name)):,} rows" for name in ("inputs", "runs", "modules")
        )
        return f"Outcome({', '.join(sizes)}, reports: {list(map(str, self.reports))})"


@dataclass(frozen=True)
class ModuleDetails:
    """One module: its row of `list`, its genes, and its best terms, regulators and motifs."""

    summary: pd.Series
    genes: pd.DataFrame
    terms: pd.DataFrame
    regulators: pd.DataFrame
    motifs: pd.DataFrame
    store: Path = field(repr=False)
    sentences: list[str]  # What it does, and how the conditions differ in it.

    @property
    def figures(self) -> dict[str, Figure]:
        """Its figures by name. Each shows itself in a notebook, and has `svg` and `save`."""
        return self._page.figures()

    @cached_property
    def _page(self) -> ModulePage:
        from modstore.report.single import ModulePage

        with reading(self.store) as catalog:
            return ModulePage.of(catalog, self.summary["module_id"])

    def _repr_html_(self) -> str:
        return self._page.framed()


@dataclass(frozen=True)
class Difference:
    """Between pairs of runs: the inputs that changed, and what became of each module."""

    inputs: pd.DataFrame
    modules: pd.DataFrame
    summary: list[str]
