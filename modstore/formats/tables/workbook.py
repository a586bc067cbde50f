"""The cells of a spreadsheet, as text."""

import datetime
import re
import zipfile
import zlib
from io import BytesIO

import numpy as np
import pyarrow as pa

from modstore.formats.files import MAX_BYTES, InputFile
from modstore.formats.tables.cells import Table, require_size
from modstore.notices import examples, inform

DAMAGED = "The file looks truncated or damaged: save or download it again."
_DIMENSION = re.compile(rb'<dimension ref="(?:\w+:)?([A-Z]+)(\d+)"')


def workbook_cells(file: InputFile) -> Table:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_size(file)
        book = CalamineWorkbook.from_filelike(BytesIO(file.content))
        names = book.sheet_names
        if file.worksheet not in (None, *names):
            raise file.error(
                f"there is no worksheet {file.worksheet!r}", f"Choose from {examples(names, 12)}."
            )
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False)
            for name in names
            if file.worksheet in (None, name)
        }
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        ValueError,
    ) as error:
        raise file.error(f"this is not a readable workbook ({error})", DAMAGED, 1) from error
    sheet = sheets[
        _chosen(
            file,
            {name: (s.height - 1) * max(s.width - 1, 0) for name, s in sheets.items()},
        )
    ]
    rows = sheet.to_python()
    cells = pa.array([_text(value) for row in rows for value in row], pa.large_string())
    lines = np.arange(len(rows)) + 1 + (sheet.start or (0, 0))[0]
    return Table.of(file, cells, np.full(len(rows), sheet.width), lines, "\t")


def _check_size(file: InputFile) -> None:
    if not file.content.startswith(b"PK"):
        return
    with zipfile.ZipFile(BytesIO(file.content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise file.too_large()
        # One cell in a far corner makes the reader allocate everything up to it.
        for name in archive.namelist():
            with archive.open(name) as member:
                if corner := _DIMENSION.search(member.read(2000)):
                    n_columns = sum((c - 64) * 26**i for i, c in enumerate(reversed(corner[1])))
                    require_size(file, 0, 0, n_columns * int(corner[2]))


def _chosen(file: InputFile, sizes: dict[str, int]) -> str:
    """The one worksheet with a table, beside any with a few notes."""
    largest = max(sizes.values(), default=0)
    if largest <= 0:
        raise file.error("the workbook has no table", "Save it again.", 1)
    rivals = [name for name, size in sizes.items() if size > largest / 4 or size > 500]
    if len(rivals) > 1:
        problem = f"several worksheets hold a table: {examples(rivals, 12)}"
        raise file.error(problem, "Choose one with --worksheet.", 1)
    if len(sizes) > 1:
        inform(f"Reading worksheet {rivals[0]!r} of {file.label}.")
    return rivals[0]


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value).strip()
