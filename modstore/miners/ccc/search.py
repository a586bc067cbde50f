"""Finding every maximal bicluster, by splitting groups of rows one column at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from modstore.miners.ccc.discretise import MISSING, N_SYMBOLS, Symbols
from modstore.model import Indices, Mask

_ANY = MISSING + 1  # What a row with a mismatch to spare offers to an extension.


@dataclass(frozen=True)
class Entries:
    """Row `rows[i]` matches the pattern of group `groups[i]`, with `mismatches[i]`."""

    rows: Indices
    groups: Indices
    mismatches: Symbols

    def only(self, chosen: Mask | Indices) -> "Entries":
        return Entries(self.rows[chosen], self.groups[chosen], self.mismatches[chosen])

    def of_groups(self, is_wanted: Mask) -> "Entries":
        """The entries of some groups, which are numbered afresh."""
        kept = self.only(np.flatnonzero(is_wanted[self.groups]))
        return replace(kept, groups=(np.cumsum(is_wanted) - 1)[kept.groups])


@dataclass(frozen=True)
class Window:
    """Biclusters over the columns from `start`, in the order of their patterns."""

    start: int
    patterns: Symbols
    sizes: Indices
    _groups: Indices
    _entries: Entries

    @property
    def stop(self) -> int:
        return self.start + self.patterns.shape[1]

    def only(self, chosen: Mask) -> "Window":
        parts = self.patterns[chosen], self.sizes[chosen], self._groups[chosen]
        return Window(self.start, *parts, self._entries)

    def entries(self) -> Entries:
        """The rows of these biclusters. Each one's group is its place here."""
        is_wanted = np.zeros(self._entries.groups.max() + 1, bool)
        is_wanted[self._groups] = True
        return self._entries.of_groups(is_wanted)


def maximal_biclusters(symbols: Symbols, errors: int = 0, n_anchors: int = 0) -> Iterator[Window]:
    """Yield the patterns of two rows or more that cannot grow left or right without losing one.

    A row may differ from a pattern in `errors` columns, and cannot span a missing one.
    With `n_anchors`, a bicluster must have one of that many first rows.
    """
    columns = np.ascontiguousarray(symbols.T)
    for start in range(len(columns)):
        yield from _from_column(columns, start, errors, n_anchors)


def _from_column(columns: Symbols, start: int, errors: int, n_anchors: int) -> Iterator[Window]:
    n_rows = columns.shape[1]
    entries = Entries(np.arange(n_rows), np.zeros(n_rows, np.intp), np.zeros(n_rows, np.uint8))
    patterns = np.empty((1, 0), np.uint8)
    for stop in range(start + 1, len(columns) + 1):
        entries = _split(entries, columns[stop - 1], errors)
        sizes = np.bincount(entries.groups, minlength=len(patterns) * N_SYMBOLS)
        is_alive = sizes >= 2
        if start:  # If a group extends left with no mismatch, so does every part of it.
            is_alive &= ~_extends(entries, columns[start - 1], sizes, 0)
        if n_anchors:
            is_alive &= np.bincount(entries.groups, entries.rows < n_anchors, len(sizes)) > 0
        if not is_alive.any():
            return
        parents, letters = np.divmod(np.flatnonzero(is_alive), N_SYMBOLS)
        patterns = np.column_stack([patterns.take(parents, axis=0), letters.astype(np.uint8)])
        entries, sizes = entries.of_groups(is_alive), sizes[is_alive]
        is_maximal = np.ones(len(sizes), bool)
        if stop < len(columns):
            is_maximal &= ~_extends(entries, columns[stop], sizes, errors)
        if start and errors:  # A mismatch to spare may still take it left.
            is_maximal &= ~_extends(entries, columns[start - 1], sizes, errors)
        yield Window(start, patterns, sizes, np.arange(len(sizes)), entries).only(is_maximal)


def _split(entries: Entries, column: Symbols, errors: int) -> Entries:
    """A row goes on with its own symbol, and with each other one if it has a mismatch to spare."""
    symbols = column[entries.rows]
    if not (is_present := symbols != MISSING).all():
        entries, symbols = entries.only(is_present), symbols[is_present]
    parts = [(entries.rows, entries.groups * N_SYMBOLS + symbols, entries.mismatches)]
    if not errors:
        return Entries(*parts[0])
    has_spare = entries.mismatches < errors
    spare = entries.only(has_spare)
    for shift in range(1, N_SYMBOLS):
        others = (symbols[has_spare] + shift) % N_SYMBOLS
        parts.append((spare.rows, spare.groups * N_SYMBOLS + others, spare.mismatches + 1))
    return Entries(*map(np.concatenate, zip(*parts, strict=True)))


def _extends(entries: Entries, column: Symbols, sizes: Indices, errors: int) -> Mask:
    """Whether some symbol in this column would keep all the rows of each group."""
    offers = column[entries.rows]
    if errors:
        offers = np.where((entries.mismatches < errors) & (offers != MISSING), _ANY, offers)
    width = _ANY + 1
    counts = np.bincount(entries.groups * width + offers, minlength=len(sizes) * width)
    best = np.maximum.reduce([counts[symbol::width] for symbol in range(N_SYMBOLS)])
    return best + counts[_ANY::width] == sizes
