"""The process that makes one PDF. On a failure it prints the reason.

A PDF takes seconds of pure Python, which in the server's own process would slow every other page.
"""

import json
import sys
from pathlib import Path

from modstore.derive.opening import reading
from modstore.errors import ModstoreError, UsageError
from modstore.query.selection import find_dataset, find_runs
from modstore.report.options import Options
from modstore.report.write import plan_report


def report_file(path: Path, name: str, options: Options) -> bytes:
    """A data set's report, in the one format of `options`."""
    with reading(path) as catalog:
        if not catalog.rows(
            "catalog/latest_runs", input_id=find_dataset(catalog, name)["input_id"]
        ):
            raise UsageError(f"This version of {name} has not been mined yet, so it has no report.")
        make = plan_report(catalog, find_runs(catalog, name), options)
    (content,) = make().values()
    return content


def main() -> int:
    request = json.load(sys.stdin)
    try:
        options = Options.checked("pdf", full=request["full"], templates=request["templates"])
        content, status = report_file(Path(request["path"]), request["name"], options), 0
    except ModstoreError as error:
        content, status = str(error).encode(), 1
    sys.stdout.buffer.write(content)
    return status


if __name__ == "__main__":
    sys.exit(main())
