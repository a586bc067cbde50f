"""A network from sequence: the known motifs, matched against the promoters."""

import json
from functools import partial
from pathlib import Path

import pyarrow as pa

from modstore.db.catalog import Catalog, Row
from modstore.db.publish import writing
from modstore.derive.names import resolve_names
from modstore.derive.opening import reading
from modstore.derive.promoters import matches
from modstore.errors import UsageError
from modstore.formats.files import InputFile
from modstore.ingest.inputs import Content, Input, stored_id
from modstore.ingest.readers import input_name
from modstore.ingest.references import edges_content
from modstore.motifs.known import P_VALUE
from modstore.workflow.adding import describe_inputs, store_inputs

_MAX_P_VALUE = 1e-3


def scan(path: Path, name: str | None, p_value: float | None) -> list[Row]:
    with reading(path) as catalog:
        item = network_input(catalog, name, p_value)
        if stored_id(catalog, item) is not None:
            return describe_inputs(catalog, [item], [])
        new = [(item, item.read())]
    with writing(path) as catalog:
        store_inputs(catalog, new)
        return describe_inputs(catalog, [item], new)


def network_input(catalog: Catalog, name: str | None = None, p_value: float | None = None) -> Input:
    """Its hash is that of the promoters and motifs, so scanning the same again does nothing."""
    p_value = P_VALUE if p_value is None else p_value
    if not 0 < p_value <= _MAX_P_VALUE:
        raise UsageError(
            f"The p-value must be above 0 and at most {_MAX_P_VALUE}. "
            "Beyond that, nearly every promoter matches every motif."
        )
    used = catalog.execute(
        "SELECT * FROM _base.inputs WHERE is_current AND kind IN ('promoters', 'motifs') "
        "ORDER BY sha256"
    )
    if lacking := {"promoters", "motifs"} - {row["kind"] for row in used}:
        commands = " and ".join(f"`modstore add {kind} FILE`" for kind in sorted(lacking))
        raise UsageError(f"A scan needs promoters and motifs. First run {commands}.")
    hashes = json.dumps([(row["sha256"], row["options"]) for row in used]).encode()
    file = InputFile(
        Path(" and ".join(sorted(row["name"] for row in used)).replace("/", " ")), hashes
    )
    read = partial(
        _content, catalog, file, [r["input_id"] for r in used if r["kind"] == "promoters"], p_value
    )
    return Input(
        "network", input_name(file, name, "sequence"), file, read, {"scan_p_value": p_value}
    )


def _content(catalog: Catalog, file: InputFile, promoter_ids: list[int], p_value: float) -> Content:
    resolve_names(catalog)  # `run` scans promoters that it has only just stored.
    found = pa.concat_tables(matches(catalog, input_id, p_value) for input_id in promoter_ids)
    if not len(found):
        raise UsageError("No motif matches any promoter.")
    with catalog.holding("motif_matches", found):
        return edges_content(file, catalog.table("motifs/edges"), f", by motifs at p {p_value:g}")
