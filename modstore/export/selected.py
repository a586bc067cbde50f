"""The tables that exports are made from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from modstore.db.catalog import Catalog, Row

_TEXT, _WHOLE, _NUMBER = pa.string(), pa.int32(), pa.float64()
_MODULES = pa.schema(
    {"module_id": _WHOLE, "dataset": _TEXT, "run_id": _WHOLE, "miner": _TEXT, "kind": _TEXT}
    | {"rank": _WHOLE, "pattern": _TEXT, "label": _TEXT, "conditions": _TEXT}
    | {"time_start": _NUMBER, "time_end": _NUMBER, "n_genes": _WHOLE, "p_value": _NUMBER}
    | {"p_adjusted": _NUMBER, "function": _TEXT, "regulators": _TEXT, "family_id": _WHOLE}
    | {"family_rank": _WHOLE, "support": _NUMBER, "functions": _TEXT}
)


@dataclass(frozen=True)
class Selected:
    catalog: Catalog
    rows: Sequence[Row]

    @cached_property
    def ids(self) -> list[int]:
        return [module["module_id"] for module in self.rows]

    @cached_property
    def modules(self) -> pa.Table:
        flat = [
            row
            | {"conditions": ",".join(row["conditions"])}
            | {"functions": "; ".join(row["functions"]) or None}
            for row in self.rows
        ]
        return pa.Table.from_pylist(flat, _MODULES)

    @cached_property
    def genes(self) -> pa.Table:
        return self.related("catalog/members").rename_columns({"support": "gene_support"})

    @property
    def genes_with_modules(self) -> pa.Table:
        table = self.modules.take(pc.index_in(self.genes["module_id"], self.modules["module_id"]))
        for name in self.genes.column_names[1:]:
            table = table.append_column(name, self.genes[name])
        return table

    @property
    def sheets(self) -> dict[str, pa.Table]:
        names = ("terms", "regulators", "motifs", "responses", "differences")
        related = {name: self.related(f"export/{name}") for name in names}
        return {"modules": self.modules, "genes": self.genes} | related

    def related(self, query: str) -> pa.Table:
        return self.catalog.table(query, module_ids=self.ids)


def rows_of(table: pa.Table) -> Iterator[tuple[object, ...]]:
    """The header, and then each row."""
    yield tuple(table.column_names)
    for batch in table.to_batches(10_000):
        yield from zip(*batch.to_pydict().values(), strict=True)
