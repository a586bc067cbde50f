"""Saving a draft sample sheet, and the command that uses it."""

import itertools
import shlex
from collections.abc import Sequence
from pathlib import Path

from modstore.errors import InputError, SheetNeededError


def with_draft_saved(error: SheetNeededError, arguments: Sequence[str]) -> InputError:
    """The same error, whose remedy is now the draft in the current folder."""
    try:
        path = _save(error.draft.encode(), error.table_name)
    except OSError as failure:
        remedy = f"{error.remedy} A draft cannot be written in this folder: {failure.strerror}."
    else:
        end = arguments.index("--") if "--" in arguments else len(arguments)
        sheet = f"./{path}" if path.name.startswith("-") else str(path)
        command = shlex.join(["modstore", *arguments[:end], "--samples", sheet, *arguments[end:]])
        remedy = (
            f"The best guess is in the draft sample sheet {path}. "
            f"Check it, fill in what is missing, and run:\n  {command}"
        )
    return InputError(error.file, error.problem, remedy, error.line)


def _save(content: bytes, table_name: str) -> Path:
    """Leave alone any file that is there already: it may be an earlier draft, corrected."""
    for number in itertools.count(1):
        # `sync` takes a file with such a name for the sheet of a table that does not exist.
        path = Path(f"{table_name}.draft{number if number > 1 else ''}.samples.tsv")
        try:
            with path.open("xb") as file:
                file.write(content)
        except FileExistsError:
            if not path.is_file() or path.read_bytes() != content:
                continue
        break
    return path
