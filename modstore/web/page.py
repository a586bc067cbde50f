"""A page as named tables, which become HTML, JSON or CSV alike."""

import io
from dataclasses import dataclass, field, replace

from modstore.db.catalog import Row
from modstore.errors import unknown
from modstore.output import write_delimited

MAX_ROWS, BEST = 2000, 25
ONLY_BEST = f"Rankings stop at the best {BEST}; SQL gives all."


@dataclass(frozen=True)
class Page:
    title: str
    tables: dict[str, list[Row]]
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    cut: tuple[str, ...] = ()  # The tables that have more rows than are here.

    def shortened(self) -> "Page":
        cut = tuple(name for name, rows in self.tables.items() if len(rows) > MAX_ROWS)
        notes = [
            f"Only the first {MAX_ROWS:,} of {len(self.tables[name]):,} {name} are here; "
            "the table's CSV has all."
            for name in cut
        ]
        tables = {name: rows[:MAX_ROWS] for name, rows in self.tables.items()}
        return replace(self, tables=tables, notes=self.notes + notes, cut=cut)

    def csv(self, name: str) -> bytes:
        if name not in self.tables:
            raise unknown("table", name, self.tables)
        rows = self.tables[name]
        cells = [[_cell(value) for value in row.values()] for row in rows]
        write_delimited(text := io.StringIO(), [*rows[:1], *cells])
        return text.getvalue().encode("utf-8-sig")  # Excel needs the mark.


def _cell(value: object) -> object:
    return ", ".join(map(str, value)) if isinstance(value, list) else value
