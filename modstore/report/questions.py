"""Asking the store for a report's tables, and keeping the SQL to show beside them."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from modstore.db.catalog import Catalog, Row, sql_text


@dataclass(frozen=True)
class Questions:
    catalog: Catalog
    asked: dict[str, str] = field(default_factory=dict)

    def rows(self, title: str, query: str, **values: int | list[int]) -> list[Row]:
        self.note(title, query, **values)
        return self.catalog.rows(query, **values)

    def by_module(self, title: str, query: str, **values: int | list[int]) -> dict[int, list[Row]]:
        grouped = defaultdict(list)
        for row in self.rows(title, query, **values):
            grouped[row["module_id"]].append(row)
        return grouped

    def note(self, title: str, query: str, **values: int | list[int]) -> None:
        """Keep a query as a reader can paste it: without comments, and with its numbers in."""
        text = re.sub(r"^ *--.*\n", "", sql_text(f"queries/{query}"), flags=re.MULTILINE)
        self.asked[title] = re.sub(r"\$(\w+)", lambda name: str(values[name[1]]).lower(), text)
