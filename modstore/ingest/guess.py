"""Telling from the values what they are: their scale, and what a 0 means."""

import numpy as np

from modstore.model import Floats

LARGEST_LOG = 40  # Hardly any logarithm of an expression value is larger.
_SAMPLED_VALUES = 1_000_000
_ENOUGH_VALUES = 100  # With fewer, the shape of their distribution says nothing.
_FEW_READS = 5
# Salmon, RSEM and kallisto give whole numbers for most genes; rounding to 0.1 makes a tenth whole.
_SHARE_OF_WHOLE_COUNTS = 0.25
# Beside fractions, fewer whole numbers were more likely typed than counted.
_FEWEST_WHOLE_COUNTS = 20
# A measure that can truly be 0 is often nearly 0. Lower takes sparse counts for intensities.
_GAPS_FOR_EACH_SMALL_VALUE = 20
_UNEVEN_DEPTHS = 1.5  # Totals of TPM, FPKM and scaled arrays differ by less.
# Genes' levels differ by far more than a gene varies. Higher takes centred arrays for ratios,
# and lower takes ratios that stay changed for levels.
_LARGEST_LEVEL_OF_RATIOS = 2.5


def some_rows(values: Floats) -> Floats:
    return values[:: 1 + values.size // _SAMPLED_VALUES]


def fitting_hint(values: Floats, hint: str | None) -> str | None:
    """The scale that the headings name, unless the values show that the word names a condition."""
    rows = some_rows(values)
    if hint == "ratio":  # FC is also frontal cortex.
        return hint if np.sum(rows < 1.2) > 0.02 * rows.size else None
    if hint == "intensity":  # Light and exercise have one too.
        return hint if np.sum(rows == 1) < 0.005 * rows.size else None
    return hint


def guess_scale(values: Floats, hint: str | None = None) -> str:
    """Logs are taken for log2: no one can tell their base by looking.

    `hint` is what the headings say, which they still do after someone has taken logarithms.
    """
    rows = some_rows(values)
    nonzero = rows[np.abs(rows) > 0]
    if not len(nonzero) or hint == "log ratio":
        return "log2"
    if hint == "ratio":  # Logs of ratios have signs, and so do fold changes such as -2 for a half.
        return "linear" if nonzero.min() > 0 or np.abs(nonzero).min() >= 1 else "log2"
    is_signed = bool(nonzero.min() < 0)
    is_whole = not is_signed and _are_mostly_whole(nonzero)
    if is_whole and hint == "counts":
        return hint
    is_large_count = is_whole and np.sum(nonzero > LARGEST_LOG) > 0.001 * len(nonzero)
    if not (_are_too_large_for_logs(nonzero) or (is_large_count and (nonzero % 1 == 0).all())):
        is_linear = _are_linear_ratios(nonzero) or (not is_signed and _are_shares(values))
        return "linear" if is_linear else "log2"
    if is_signed:
        return "linear"
    return hint or _kind_of_amounts(rows, is_whole, len(values))


def _are_mostly_whole(nonzero: Floats) -> bool:
    n_whole = int(np.sum(nonzero == np.round(nonzero)))
    enough = max(_FEWEST_WHOLE_COUNTS, _SHARE_OF_WHOLE_COUNTS * len(nonzero))
    return n_whole == len(nonzero) or n_whole > enough


def _are_shares(values: Floats) -> bool:
    """Whether every sample adds up to 1, or to 100%."""
    totals = np.nansum(values, axis=0)
    add_up = any(np.allclose(totals, whole, rtol=0.005) for whole in (1, 100))
    return add_up and values.size >= _ENOUGH_VALUES


def _are_too_large_for_logs(nonzero: Floats) -> bool:
    """Judged by the bulk of the values and their tail, so that a few stray ones do not count."""
    middle, high = np.quantile(nonzero, [0.5, 0.98], method="lower")
    if high > LARGEST_LOG:
        return bool(middle > LARGEST_LOG or high > 2 * middle)
    n_in_tail = np.sum((nonzero > 25) & (nonzero <= LARGEST_LOG))
    has_long_tail = high > 3 * middle and n_in_tail >= max(5, 0.0005 * len(nonzero))
    return bool(has_long_tail and nonzero.max() > LARGEST_LOG)


def _are_linear_ratios(nonzero: Floats) -> bool:
    """Ratios that are not logged crowd around 1, and their logs are the more symmetric."""
    if len(nonzero) < _ENOUGH_VALUES or np.mean(nonzero < 0) > 0.001:
        return False
    lowest, low, middle, high, highest = np.quantile(nonzero, [0.02, 0.25, 0.5, 0.75, 0.98])
    return bool(0.5 < low < 1 < high < 2 and highest - middle > 1.1 * (middle - lowest))


def _kind_of_amounts(rows: Floats, is_whole: bool, n_genes: int) -> str:
    """Counts, intensities or other linear values. Blanks and zeros weigh alike."""
    totals = np.nansum(rows, axis=0) * n_genes / len(rows)
    rows = rows[(rows > 0).any(axis=1)]
    positive = rows[rows > 0]
    typical, small = np.median(positive), positive[positive <= _FEW_READS]
    n_gaps = rows.size - len(positive)
    if is_whole and (typical < 1000 or (len(small) and typical < 1e5)):
        return "counts"
    if typical > 1e5 or (typical > 100 and n_gaps > _GAPS_FOR_EACH_SMALL_VALUE * len(small)):
        return "intensity"
    if is_whole:
        return "counts"
    # Counts that were corrected for length or bias are never whole. Unlike TPM and FPKM, they
    # add up to millions or to uneven totals, and are seldom a small part of one read.
    is_deep = np.median(totals) > 2e6 and (rows == 0).mean() > 0.001 and len(small) > 0
    is_uneven = totals.max() > _UNEVEN_DEPTHS * totals.min() and 10 < typical < 5000
    are_reads = is_deep or (is_uneven and np.sum(small < 0.5) <= 0.25 * len(small))
    return "counts" if are_reads and n_genes >= 200 else "linear"


def zeros_are_gaps(logs: Floats) -> bool:
    """Whether 0 lies far below all other logarithms, as it does where it stands for no value."""
    rows = some_rows(logs)
    nonzero = rows[np.abs(rows) > 0]
    if len(nonzero) < _ENOUGH_VALUES or (rows == 0).all(axis=0).any() or np.median(nonzero) < 5:
        return False
    is_zero = rows[(rows > 0).any(axis=1)] == 0
    n_small = np.sum(nonzero <= 2)
    return bool(n_small == 0 or is_zero.sum() > _GAPS_FOR_EACH_SMALL_VALUE * n_small)


def are_log_ratios(logs: Floats) -> bool:
    """Whether the values are changes: they lie around 0, and not because each gene was centred."""
    rows = some_rows(logs).clip(-LARGEST_LOG, LARGEST_LOG)
    rows = rows[(np.abs(rows) > 0).sum(axis=1) > 1]
    if not len(rows) or np.sum(rows < 0) < 0.05 * np.sum(np.abs(rows) > 0):
        return False
    level, spread = np.median(np.abs(np.nanmean(rows, axis=1))), np.median(np.nanstd(rows, axis=1))
    nearly_zero = 0.1 * spread / np.sqrt(rows.shape[1])  # A tenth of what chance would leave.
    is_centred = (
        level < nearly_zero or np.mean(np.abs(np.nanmedian(rows, axis=1)) < nearly_zero) > 0.9
    )
    return bool(level < _LARGEST_LEVEL_OF_RATIOS * spread and not is_centred)
