"""A figure: a template of reports/figures, with what it draws."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from markupsafe import Markup

from modstore.errors import UsageError
from modstore.output import write_files
from modstore.report.templates import render

FULL, HALF = 680, 336  # Widths in pixels. A full one spans the text of an A4 page.


@dataclass(frozen=True)
class Figure:
    name: str
    title: str
    width: float
    height: float
    parts: Mapping[str, object] = field(repr=False)

    def markup(self, templates: Path | None = None, is_live: bool = False) -> Markup:
        """A live figure has the hooks that the page's script needs."""
        template = f"figures/{self.name}.svg"
        return render(template, templates, figure=self, is_live=is_live, **self.parts)

    @property
    def svg(self) -> str:
        return str(self.markup())

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the figure as SVG."""
        if Path(path).suffix.lower() != ".svg":
            raise UsageError(f"A figure is saved as SVG, so {path} must end in .svg.")
        return write_files(Path(path).parent, {Path(path).name: self.svg.encode()})[0]

    def _repr_svg_(self) -> str:
        return self.svg
