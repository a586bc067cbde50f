"""What the HTML report's search knows about genes."""

import base64
import zlib
from collections.abc import Sequence

from modstore.db.catalog import Catalog, Row

_COMPRESSION = 4  # Higher levels of zlib take much longer, for a few percent.


def gather_search(
    catalog: Catalog, dataset: Row, runs: Sequence[Row], module_ids: list[int]
) -> str:
    """The columns as compressed JSON, since the names of all human genes take megabytes."""
    run_ids = [run["run_id"] for run in runs]
    genes = catalog.row(
        "report/holders", input_id=dataset["input_id"], run_ids=run_ids, module_ids=module_ids
    )
    return base64.b64encode(zlib.compress(genes["text"].encode(), _COMPRESSION)).decode()
