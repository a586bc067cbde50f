"""What every reader of expression takes and returns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from modstore.errors import InputError, SheetNeededError
from modstore.formats.expression.completed_sheet import completed, settles
from modstore.formats.expression.geo_samples import Series, is_series_matrix, read_series
from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.sample_matching import match_samples, match_series
from modstore.formats.expression.sample_names.draft import draft_sheet, unguarded
from modstore.formats.expression.sample_names.reading import (
    UnclearNamesError,
    design_from_names,
    require_marked_times,
)
from modstore.formats.expression.sheet import (
    Sheet,
    design_from_sheet,
    has_time,
    sheet_of,
    with_attributes,
)
from modstore.formats.tables.cells import Table
from modstore.formats.tables.table import read_table
from modstore.model import Design, Floats
from modstore.notices import examples

MAX_SAMPLES = 20_000


@dataclass(frozen=True)
class Measurements:
    """Values as the file has them, with a row for each gene and a column for each sample."""

    layout: str
    genes: list[str]
    samples: list[str]
    values: Floats
    design: Design
    scale: str | None = None  # Where the format tells.


def numbered(names: Sequence[str]) -> list[str]:
    """Tell apart things that share a name, as replicates often do."""
    seen: Counter[str] = Counter()
    taken, result = set(names), []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        result.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return result


def find_design(
    header: Table,
    names: Sequence[str],
    options: DesignOptions,
    own_sheet: Sheet | None = None,
    titles: Sequence[str] | None = None,
) -> Design:
    """Take the design from a sample sheet, the file's own description, or the samples' names.

    Its samples are named by `numbered(names)`. `header` is where errors point.
    """
    if len(names) > MAX_SAMPLES:
        raise header.file.too_large(f"{MAX_SAMPLES:,} samples")
    ids = numbered(names)
    if options.sheet is not None and is_series_matrix(options.sheet):
        series = read_series(options.sheet)
        found = match_series(series, ids)
        return design_from_series(series, list(found), list(found.values()), options)
    if options.sheet is not None:
        sheet = sheet_of(read_table(options.sheet))
        sheet = replace(sheet, cells=[list(map(unguarded, cells)) for cells in sheet.cells])
        matched = match_samples(sheet, ids)
        listed = set(matched)  # A draft lists the namesakes too, as `0h (2)`.
        unlisted = {name for name, own in zip(names, ids, strict=True) if own not in listed}
        if repeated := [name for name in matched if name in unlisted]:
            problem = (
                f"several samples are named {examples(repeated[:1])}, so the sheet is ambiguous"
            )
            raise header.error(0, problem, "Give each sample a name of its own.")
        return design_from_sheet(sheet, matched, options)
    if own_sheet is not None and (options.time or has_time(own_sheet)):
        return design_from_sheet(own_sheet, ids, options)
    if own_sheet is None and options.columns:
        problem = f"no column describes the samples, so there is no {examples(options.columns)}"
        raise header.error(0, problem, "Give a sample sheet with --samples.")
    try:
        named = design_from_names(titles or names, ids)
        if titles:
            require_marked_times(titles, named)
    except UnclearNamesError as unclear:
        if not (own_sheet and unclear.is_time_sure and settles(own_sheet, unclear.guess)):
            raise _sheet_needed(header, unclear, titles) from None
        named = unclear.guess
    return completed(named, own_sheet, titles or names, options) if own_sheet else named


def design_from_series(
    series: Series, rows: list[int], names: Sequence[str], options: DesignOptions
) -> Design:
    """Place the samples at `rows` of a GEO series, which the table of values calls `names`."""
    sheet = series.sheet(rows)
    titles = [series.titles[row] for row in rows] if series.titles else None
    described = sheet if series.characteristics else None
    design = find_design(series.header, names, replace(options, sheet=None), described, titles)
    return with_attributes(design, sheet, numbered(names))


def _sheet_needed(
    header: Table, unclear: UnclearNamesError, titles: Sequence[str] | None
) -> InputError:
    remedy = "Give a sample sheet with --samples, or name samples as in cold_3h_rep2."
    if len(unclear.guess.samples) == 1:  # No sheet would make a time series of this.
        return header.error(0, str(unclear), remedy)
    remedy += (
        " In Python, this error's `draft` is the text of a sheet with the best guess:"
        " save it, check it, and give the file as `samples`."
    )
    error = SheetNeededError(header.file.label, str(unclear), remedy, int(header.lines[0]))
    error.draft, error.table_name = draft_sheet(unclear.guess, titles), header.file.default_name
    return error


def placed(names: Sequence[str], design: Design) -> dict[str, int]:
    """The samples that the design has, with their places among `names`."""
    wanted = {sample.name for sample in design.samples}
    return {name: place for place, name in enumerate(numbered(names)) if name in wanted}
