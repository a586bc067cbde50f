"""What the readers of references share: setting bad rows aside, and saying so."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.formats.tables.table import Table
from modstore.model import Mask
from modstore.notices import count, notify

_ROWS_PER_BAD_ROW = 100
_LINES_SHOWN = 20
_MAIN_TAXON_SHARE = 0.9
TRUNCATED = "The file looks truncated: copy or download it again."


@dataclass
class Remarks:
    """What a reader left out, for the description of the input."""

    left_out: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Rule:
    """What each row must satisfy, and what to say of one that does not."""

    holds: Mask
    problem: str
    remedy: str


def matches(cells: pa.Array, pattern: str) -> Mask:
    return np.asarray(pc.match_substring_regex(cells, pattern))


def mostly(holds: Mask) -> bool:
    return bool(holds.sum() > len(holds) / 2)


def is_filled(cells: pa.Array) -> Mask:
    return np.asarray(pc.not_equal(cells, ""))


def whole_ids(cells: pa.Array) -> pa.Array:
    """pandas writes Entrez ids as `7157.0` if their column has a gap."""
    return pc.replace_substring_regex(cells, r"^(\d+)\.0$", r"\1")


def no_wider_than(rows: Table, width: int) -> Rule:
    return Rule(
        ~is_filled(rows.column(width)),
        f"the row has more than {width} columns",
        "Delete the extra cells, or put quotes around a name that holds the delimiter.",
    )


def screen(
    rows: Table, width: int, rules: list[Rule], remarks: Remarks, is_ragged: bool = False
) -> Table:
    """Set aside a few rows that lack `width` cells or break a rule; refuse many, or a cut file."""
    complete = Rule(
        rows.widths >= width,
        f"the row has fewer than {width} columns",
        "Complete the row, or delete it.",
    )
    rules = [complete, *rules]
    is_good = np.logical_and.reduce([rule.holds for rule in rules])
    bad = np.flatnonzero(~is_good)
    if len(bad) <= 1 + len(rows) // _ROWS_PER_BAD_ROW:
        is_shortest = not is_ragged and (rows.widths[-1] < rows.widths[:-1]).all()
        _require_whole(rows, width, bool(is_shortest or not is_good[-1]))
    if not len(bad):
        return rows
    broken = next(rule for rule in rules if not rule.holds[bad[0]])
    if len(bad) > len(rows) // _ROWS_PER_BAD_ROW:
        others = f", and {len(bad):,} of {len(rows):,} rows are bad" if len(bad) > 1 else ""
        raise rows.error(bad[0], broken.problem + others, broken.remedy)
    lines = ", ".join(map(str, rows.lines[bad[:_LINES_SHOWN]]))
    remarks.left_out.append(count(len(bad), "bad row"))
    notify(
        f"Set aside {count(len(bad), 'bad row')} of {rows.file.label}: "
        f"line{'s' * (len(bad) > 1)} {lines}{' and more' * (len(bad) > _LINES_SHOWN)}. "
        f"On line {rows.lines[bad[0]]}, {broken.problem}."
    )
    return rows[is_good]


def _require_whole(rows: Table, width: int, ends_oddly: bool) -> None:
    rows[-1:].require_width(width)
    if ends_oddly and len(rows) > 1 and rows.file.is_text and not rows.file.text.endswith("\n"):
        raise rows.error(-1, "the last row is incomplete and has no line end", TRUNCATED)


def of_one_taxon(rows: Table, taxa: pa.Array, remarks: Remarks) -> Table:
    """Keep the main organism. Files for one species do hold a few rows of its relatives."""
    encoded = taxa.dictionary_encode()
    codes, names = np.asarray(encoded.indices), encoded.dictionary.to_pylist()
    sizes = np.bincount(codes)
    is_main, main = codes == sizes.argmax(), names[sizes.argmax()]
    if is_main.all():
        return rows
    if is_main.mean() < _MAIN_TAXON_SHARE:
        largest = ", ".join(
            f"{names[i]} ({count(sizes[i], 'row')})" for i in (-sizes).argsort()[:3]
        )
        raise rows.error(
            int((codes != codes[0]).argmax()),
            f"the file mixes {len(names):,} taxa, such as {largest}",
            "A store holds one organism: keep only the rows with its taxon id.",
        )
    others = f"{count(int((~is_main).sum()), 'row')} of other taxa"
    remarks.left_out.append(others)
    notify(f"Read taxon {main} from {rows.file.label}, and left out {others}.")
    return rows[is_main]
