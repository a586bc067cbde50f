"""What the HTML report's search knows about genes."""

import base64
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from modstore.db.catalog import Catalog, Row

_COMPRESSION = 4  # Higher levels of zlib take much longer, for a few percent.


@dataclass(frozen=True)
class Search:
    genes: pa.Table

    def packed(self) -> str:
        """The columns as compressed JSON, since the names of all human genes take megabytes."""
        text = json.dumps(self.genes.to_pydict(), separators=(",", ":"))
        return base64.b64encode(zlib.compress(text.encode(), _COMPRESSION)).decode()


def gather_search(
    catalog: Catalog, dataset: Row, runs: Sequence[Row], module_ids: list[int]
) -> Search:
    run_ids = [run["run_id"] for run in runs]
    return Search(
        catalog.table(
            "report/holders", input_id=dataset["input_id"], run_ids=run_ids, module_ids=module_ids
        )
    )
