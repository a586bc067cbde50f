"""From values as a file has them to one row of log2 values for each gene."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from modstore.errors import unknown
from modstore.formats.expression.measurements import Measurements, numbered
from modstore.formats.files import InputFile
from modstore.formats.tables.dates import DATE_LIKE
from modstore.ingest import scales
from modstore.ingest.design import tidy_design
from modstore.ingest.guess import fitting_hint, guess_scale
from modstore.ingest.lanes import merge_lanes
from modstore.ingest.screening import AUTOMATIC, Screening
from modstore.model import Design, Floats, Indices
from modstore.notices import count, examples, notify
from modstore.statistics.means import row_run_means

Names = NDArray[np.object_]

_ROWS_AT_ONCE = 256


@dataclass(frozen=True)
class Experiment:
    """Samples are sorted, so that their order in the file cannot matter."""

    genes: Names
    design: Design
    values: Floats  # A column for each of `design.samples`.
    size_factors: Floats | None
    scale: str
    scale_note: str
    left_out: dict[str, Names]
    is_ratio: bool  # The values are log ratios, and so are changes already.
    combined: dict[str, int]  # The rows that repeated genes had.
    combined_how: str  # "added up" or "averaged".
    notes: list[str]  # What a reader of the results should know.


def build_experiment(
    file: InputFile,
    read: Measurements,
    name: str,
    scale: str | None,
    screening: Screening = AUTOMATIC,
) -> Experiment:
    _require_values(file, read)
    hint = fitting_hint(read.values, read.scale)
    chosen = scale or guess_scale(read.values, hint)
    if scale or chosen == "counts":
        _check_scale(file, read, chosen)
    read = merge_lanes(_without_false_zeros(read, chosen), chosen)
    design = tidy_design(file, read.design, name)
    design = screening.before_normalising(design, read, chosen == "counts")
    genes, values, starts = _rows_by_gene(read)
    n_rows = np.diff(starts, append=len(values))
    if chosen == "counts":  # Reads add up, where other values are averaged.
        values = np.add.reduceat(values, starts) if len(starts) < len(values) else values
    sample_of = {sample.name: sample for sample in reversed(design.samples)}
    samples = [sample_of[sample] for sample in read.samples]
    logged = scales.to_log2(values, chosen, samples, hint in ("ratio", "log ratio"))
    log2 = row_run_means(logged.values, starts) if len(starts) < len(values) else logged.values
    left_out = {"no values": np.isnan(log2).all(axis=1)}
    if chosen == "counts" and logged.size_factors is not None:
        # Enough for a gene that is on at only one time, in one condition.
        sizes = Counter((s.condition, s.time) for s in design.samples if not s.excluded)
        n_samples = min(sizes.values())
        is_low = ~scales.has_enough_reads(values, logged.size_factors, samples, n_samples)
        reason = f"not {scales.MIN_COUNT} reads in {count(n_samples, 'sample')}"
        left_out[reason] = is_low & ~left_out["no values"]
    is_kept = ~np.logical_or.reduce(list(left_out.values()))
    if not is_kept.any():
        problem = f"no gene has {scales.MIN_COUNT} reads in enough samples"
        raise file.error(problem, "If these are not counts, say so with --scale.")
    column_of = {sample: column for column, sample in enumerate(read.samples)}
    columns = np.array([column_of[sample.name] for sample in design.samples])
    return Experiment(
        genes=genes[is_kept],
        design=design,
        values=_rearranged(log2 if is_kept.all() else log2[is_kept], columns),
        size_factors=None if logged.size_factors is None else logged.size_factors[columns],
        scale=chosen,
        scale_note=logged.how + ("" if scale else " (a guess; --scale says otherwise)"),
        left_out={reason: genes[mask] for reason, mask in left_out.items() if mask.any()},
        is_ratio=logged.is_ratio,
        combined=_combined(genes, n_rows, chosen),
        combined_how="added up" if chosen == "counts" else "averaged",
        notes=[logged.note] if logged.note else [],
    )


def _without_false_zeros(read: Measurements, scale: str) -> Measurements:
    if (is_gap := scales.unmeasured(read.values, scale)) is None:
        return read
    remedy = " If 0 means none, give --scale linear." if scale == "intensity" else ""
    notify(f"Took {count(int(is_gap.sum()), 'value')} of 0 as not measured.{remedy}")
    return replace(read, values=np.where(is_gap, np.nan, read.values))


def _combined(genes: Names, n_rows: Indices, scale: str) -> dict[str, int]:
    combined = dict(zip(genes[n_rows > 1].tolist(), n_rows[n_rows > 1].tolist(), strict=True))
    if combined:
        rule = "Added up the counts" if scale == "counts" else "Averaged the log values"
        notify(f"{rule} of {count(len(combined), 'gene')} with several rows: {examples(combined)}.")
    return combined


def _rearranged(values: Floats, columns: Indices) -> Floats:
    """The columns in this order. Where it can, it uses up `values` to spare a second copy."""
    if len(columns) != values.shape[1] or not values.flags.carray:
        return values.take(columns, axis=1)
    for start in range(0, len(values), _ROWS_AT_ONCE):
        block = values[start : start + _ROWS_AT_ONCE]
        block[:] = block.take(columns, axis=1)
    return values


def _require_values(file: InputFile, read: Measurements) -> None:
    if np.isnan(read.values).all():
        raise file.error("every value is missing", "Export the table again.", 2)


def _check_scale(file: InputFile, read: Measurements, scale: str) -> None:
    if scale not in scales.SCALES:
        raise unknown("scale", scale, scales.SCALES)
    try:
        scales.check_scale(read.values, scale)
    except ValueError as error:
        raise file.error(str(error), "Correct --scale, or leave it out.") from None


def _rows_by_gene(read: Measurements) -> tuple[Names, Floats, Indices]:
    """Return the distinct genes, the rows in their order, and the row where each gene starts."""
    names = np.array(read.genes, dtype=object)
    # A spreadsheet makes 1-Mar of both MARC1 and MARCH1, so such rows must not be combined.
    is_date = np.asarray(pc.match_substring_regex(pa.array(read.genes), DATE_LIKE))
    names[is_date] = numbered(names[is_date].tolist())
    if len(set(names)) == len(names):
        return names, read.values, np.arange(len(names))
    order = np.argsort(names, kind="stable")
    names = names[order]
    starts = np.flatnonzero(np.r_[True, names[1:] != names[:-1]])
    return names[starts], read.values[order], starts
