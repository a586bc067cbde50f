"""Times from the samples' names, with the rest of the design from a file's own columns."""

from collections.abc import Sequence
from dataclasses import replace

from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.sheet import Sheet, design_from_sheet
from modstore.formats.expression.sheet.headings import Role
from modstore.formats.expression.sheet.table import Column, Labels, splits, together
from modstore.formats.tables.table import header_key
from modstore.model import Design

_FACTORS = (Role.TREATMENT, Role.KIND)
_BLOCKS = {"subject": Role.SUBJECT, "batch": Role.BATCH, "replicate": Role.REPLICATE}


def completed(named: Design, sheet: Sheet, names: Sequence[str], options: DesignOptions) -> Design:
    """The design that the names gave, and what the sheet, which has no times, adds to it."""
    asked = set(map(header_key, options.columns))
    kept = [c for c in sheet.columns if header_key(c.heading) in asked or _may_add(c, names)]
    if not options.columns and not any(column.varies for column in kept):
        return named
    columns = {column.heading: column.cells for column in kept}
    columns |= {f"{what} (in the names)": cells for what, cells in _columns(named, sheet).items()}
    whole = replace(sheet, header=list(columns), cells=list(columns.values()))
    design = design_from_sheet(whole, [sample.name for sample in named.samples], options)
    return replace(design, attributes={})


def settles(sheet: Sheet, guess: Design) -> bool:
    """Whether the sheet has columns for every label in the names, whatever its role."""
    labels = [(s.condition, s.subject, s.batch, s.replicate) for s in guess.samples]
    times = [sample.time for sample in guess.samples]
    return not splits(labels, together(times, _labels(sheet, *_FACTORS, *_BLOCKS.values())))


def _may_add(column: Column, names: Sequence[str]) -> bool:
    """Ages in bare years are facts about donors, where `old` or `24 months` may be a group."""
    if column.role is Role.AGE:
        return any(character.isalpha() for character in "".join(column.labels))
    return column.cells != list(names) and column.role not in (Role.SAMPLE, Role.TIME)


def _columns(named: Design, sheet: Sheet) -> dict[str, list[str]]:
    """What only the names say."""
    samples = named.samples
    columns = {"time": [f"{s.time:.9f} {named.time_unit or ''}".strip() for s in samples]}
    conditions = [sample.condition for sample in samples]
    # Names may spell out the patients, whom the sheet shows to be no conditions.
    are_blocks = splits(conditions, _labels(sheet, *_FACTORS)) and not splits(
        conditions, _labels(sheet, *_FACTORS, *_BLOCKS.values())
    )
    if any(conditions) and not are_blocks:
        columns["condition"] = [condition or "-" for condition in conditions]
    for what, role in (_BLOCKS | {"library": Role.LIBRARY}).items():
        cells = [getattr(sample, what) for sample in samples]
        if any(cells) and not any(column.varies for column in sheet.with_role(role)):
            columns[what] = cells
    return columns


def _labels(sheet: Sheet, *roles: Role) -> Labels:
    blank = [""] * len(sheet.cells[0])
    return together(blank, *(column.labels for column in sheet.with_role(*roles)))
