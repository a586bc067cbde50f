"""A download's record as a JSON file."""

import json
import re
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

from modstore.fetch.model import Record
from modstore.output import replacing


def write_record(path: Path, record: Record) -> None:
    with replacing(path) as draft:
        draft.write_text(json.dumps(asdict(record), indent=2) + "\n", encoding="utf-8")


def read_record(path: Path) -> Record | None:
    """Return None if the file is absent, damaged or something else."""
    try:
        record = Record(**json.loads(path.read_bytes()))
        has_time = datetime.fromisoformat(record.downloaded_at).tzinfo is not None
        return record if has_time and re.fullmatch("[0-9a-f]{64}", record.sha256) else None
    except (OSError, ValueError, TypeError):
        return None
