"""What a user can choose about a report, and how much each medium shows."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path

from modstore.db.catalog import Row
from modstore.errors import UsageError, unknown
from modstore.query.selection import check_sort

FORMATS = ("html", "pdf")


@dataclass(frozen=True)
class Caps:
    """The most that is shown. `--max-modules` sets the first two, and `--full` the others."""

    modules: int  # Families with a section.
    has_every_program: bool  # Each program has a section, even beyond that.
    listed: int  # Rows of a table of all modules, or of their history.
    panels: int  # Conditions in a module's profiles.
    conditions: int  # Conditions in its heat map and snapshots.
    genes: int  # Rows of its heat map.
    members: int  # Genes that are named.
    finer: int  # Its finer modules.
    terms: int
    term_genes: int
    motifs: int  # Of those found, and again of the known.
    regulators: int  # Of each network.
    times: int  # Snapshots of one condition.
    maps: int  # Pathway maps of a section.
    all_maps: int  # And of the whole report.

    def with_sections(self, leaders: Sequence[Row]) -> list[Row]:
        return [
            module
            for place, module in enumerate(leaders)
            if place < self.modules or (self.has_every_program and module["kind"] == "program")
        ]


_ALL = sys.maxsize
_CAPS = {
    "html": Caps(40, True, 1000, 24, 4, 30, _ALL, _ALL, 12, _ALL, 5, 8, _ALL, 3, 24),
    "pdf": Caps(8, True, 10, 18, 1, 14, 40, 4, 5, 10, 3, 3, 4, 2, 4),
}


@dataclass(frozen=True)
class Options:
    """With no `formats` those are HTML, and PDF where it can be made."""

    formats: tuple[str, ...] = ()
    sort: str = "rank"
    max_modules: int | None = None
    full: bool = False
    even_spacing: bool = False
    templates: Path | None = None

    @classmethod
    def checked(
        cls,
        formats: str | Sequence[str] = (),
        sort: str = "rank",
        max_modules: int | None = None,
        full: bool = False,
        even_spacing: bool = False,
        templates: str | os.PathLike[str] | None = None,
    ) -> "Options":
        """Refuse a mistake before any work is done."""
        wanted = (formats,) if isinstance(formats, str) else tuple(formats)
        for name in set(wanted) - set(FORMATS):
            raise unknown("report format", name, FORMATS)
        if max_modules is not None and max_modules < 1:
            raise UsageError("max_modules must be 1 or more.")
        check_sort(sort)
        folder = None if templates is None else Path(templates).absolute()
        if folder and not folder.is_dir():
            raise UsageError(f"There is no folder of templates at {folder}.")
        return cls(wanted, sort, max_modules, full, even_spacing, folder)

    @property
    def media(self) -> list[str]:
        return [name for name in FORMATS if name in (self.formats or FORMATS)]

    def caps(self, medium: str) -> Caps:
        caps = _CAPS[medium]
        if self.full:
            caps = Caps(caps.modules, caps.has_every_program, *(_ALL for _ in fields(Caps)[2:]))
        if self.max_modules:
            caps = replace(caps, modules=self.max_modules, has_every_program=False)
        return caps
