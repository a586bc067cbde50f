"""A sample sheet: one row for each sample, with its time, condition, subject and batch."""

from modstore.formats.expression.sheet.headings import describes_samples
from modstore.formats.expression.sheet.placing import design_from_sheet, place_rows, with_attributes
from modstore.formats.expression.sheet.table import Sheet, sheet_of
from modstore.formats.expression.sheet.timing import has_time

__all__ = [
    "Sheet",
    "describes_samples",
    "design_from_sheet",
    "has_time",
    "place_rows",
    "sheet_of",
    "with_attributes",
]
