"""Asking the store for a report's tables, and keeping the SQL to show beside them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from modstore.db.catalog import Catalog, Row, sql_text

Answer = TypeVar("Answer")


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

    @contextmanager
    def meanwhile(self, ask: Callable[["Questions"], Answer]) -> Iterator[Callable[[], Answer]]:
        """Ask in another thread, since few queries fill two cores. Gives a call that waits."""
        with self.catalog.beside() as second, ThreadPoolExecutor(1) as pool:
            others = Questions(second)
            future = pool.submit(ask, others)

            def wait() -> Answer:
                answer = future.result()
                self.asked.update(others.asked)  # Only now, so that their order never varies.
                return answer

            yield wait

    def note(self, title: str, query: str, **values: int | list[int]) -> None:
        """Keep a query as a reader can paste it: without comments, and with its numbers in."""
        text = re.sub(r"^ *--.*\n", "", sql_text(f"queries/{query}"), flags=re.MULTILINE)
        self.asked[title] = re.sub(r"\$(\w+)", lambda name: str(values[name[1]]).lower(), text)
