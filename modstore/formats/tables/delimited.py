"""Splitting delimited text into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.files import InputFile
from modstore.formats.tables.cells import Table, require_size
from modstore.model import Indices

_DELIMITERS = "\t;, "
_LINE = re.compile(r"[^\n]+")
_DECLARED = re.compile(r'"?sep=(.)"?\s*?\n', re.IGNORECASE)
_SPREADSHEET_ERROR = r"^#(N/A|NAME\?|REF!|VALUE!)"


def split_text(
    file: InputFile, comment: str, delimiter: str | None, quoted: bool, tidy: bool
) -> Table:
    text = file.text
    declared = _DECLARED.match(text)
    delimiter = declared[1] if declared else delimiter or _find_delimiter(text, comment)
    n_lines = text.count("\n") + 1
    require_size(file, n_lines, 0, n_lines + text.count(delimiter))
    lines = pc.split_pattern(pa.array([text], pa.large_string()), "\n").flatten()
    lines = _without_comments(lines, comment, delimiter, tidy, bool(declared))
    if delimiter == " ":
        rows = pc.utf8_split_whitespace(pc.utf8_trim_whitespace(lines))
    else:
        rows = pc.split_pattern(lines, delimiter)
    cells = pc.utf8_trim_whitespace(rows.flatten())
    widths, numbers = np.asarray(rows.value_lengths(), np.intp), np.arange(len(rows)) + 1
    if quoted and '"' in text:
        cells, widths, numbers = _unquoted(file, lines, delimiter, cells, widths, numbers)
    return Table.of(file, cells, widths, numbers, delimiter)


def _without_comments(
    lines: pa.Array, comment: str, delimiter: str, tidy: bool, skip_first: bool
) -> pa.Array:
    """Blank the comments, so that lines keep their numbers. One that heads the table stays."""
    is_comment = np.array(pc.starts_with(lines, comment))
    is_comment[0] |= skip_first
    if not is_comment.any():
        return lines
    is_comment &= ~np.asarray(pc.match_substring_regex(lines, _SPREADSHEET_ERROR))
    first = int((~is_comment & (np.asarray(pc.binary_length(lines)) > 0)).argmax())
    above = lines[first - 1].as_py() if tidy and first > skip_first else ""
    is_header = (
        above.count(delimiter) == lines[first].as_py().count(delimiter) > 0 and delimiter != " "
    )
    replacements = [""] * int(is_comment.sum())
    if is_header and is_comment[first - 1]:
        replacements[int(is_comment[:first].sum()) - 1] = above.lstrip(comment)
    return pc.replace_with_mask(lines, is_comment, pa.array(replacements, lines.type))


def _unquoted(
    file: InputFile,
    lines: pa.Array,
    delimiter: str,
    cells: pa.Array,
    widths: Indices,
    numbers: Indices,
) -> tuple[pa.Array, Indices, Indices]:
    """Most quotes only wrap a cell. If some hide a delimiter or a line break, split properly."""
    is_quoted = pc.starts_with(cells, '"')
    wrapped = cells.filter(is_quoted)
    if pc.all(pc.match_substring_regex(wrapped, r'^"[^"]*"$'), min_count=0).as_py():
        inner = pc.utf8_trim_whitespace(pc.utf8_slice_codeunits(wrapped, 1, -1))
        return pc.replace_with_mask(cells, is_quoted, inner), widths, numbers
    records, chunks, starts = _records(file, lines, delimiter), [], []
    while batch := list(islice(records, 1000)):  # A few at a time, since Python strings are large.
        starts += [start for start, _ in batch]
        chunks.append(pa.array([row for _, row in batch], pa.large_list(pa.large_string())))
    rows = pa.concat_arrays(chunks)
    return (
        pc.utf8_trim_whitespace(rows.flatten()),
        np.asarray(rows.value_lengths()),
        np.array(starts),
    )


def _records(file: InputFile, lines: pa.Array, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    ended = (line.as_py().rstrip(" ") + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    start = 1
    try:
        for row in reader:
            yield start, row
            start = reader.line_num + 1
    except csv.Error as error:
        remedy = 'Close each quote ("), and double any quote inside a cell.'
        raise file.error(f"the row cannot be split into cells ({error})", remedy, start) from error


def _find_delimiter(text: str, comment: str) -> str:
    """The one that splits the most of the opening lines alike. A tab is rarely anything else."""
    lines = (match[0] for match in _LINE.finditer(text))
    content = (line for line in lines if line.strip() and not line.startswith(comment))
    sample = [re.sub(r'"[^"]*"', "", line) for line in islice(content, 50)]
    scores = {
        mark: max(Counter(filter(None, (line.count(mark) for line in sample))).values(), default=0)
        for mark in _DELIMITERS
    }
    scores["\t"] = 2 * sum("\t" in line for line in sample)
    scores[" "] //= 3 if any(scores[mark] for mark in "\t;,") else 1
    return max(_DELIMITERS, key=scores.__getitem__)
