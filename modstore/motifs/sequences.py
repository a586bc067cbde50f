"""Promoters as one array of bases, with their repeats masked."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from modstore.model import Floats, Indices

Bases = NDArray[np.uint8]

LETTERS, UNKNOWN = "ACGTN", 4
PADDING = 32  # Unknown bases after each promoter, so that no pattern spans two.
_CODES = np.array([LETTERS.find(chr(byte)) % len(LETTERS) for byte in range(256)], np.uint8)
_TANDEM_LENGTH, _LONGEST_UNIT = 20, 4
_PRINT_LENGTH, _PRINT_SAMPLING = 32, 8
_MANY_COPIES, _SHARED_PRINTS = 10, 8


@dataclass(frozen=True)
class Promoters:
    """Promoter `i` and its padding are `bases[starts[i] : starts[i + 1]]`."""

    bases: Bases
    starts: Indices

    @classmethod
    def of(cls, sequences: Sequence[str]) -> "Promoters":
        text = ("N" * PADDING).join([*sequences, ""]).encode()
        starts = np.cumsum([0, *(len(sequence) + PADDING for sequence in sequences)])
        return cls(_CODES[np.frombuffer(text, np.uint8)], starts)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def only(self, rows: Sequence[int] | Indices) -> "Promoters":
        parts = [self.bases[self.starts[row] : self.starts[row + 1]] for row in rows]
        return Promoters(np.concatenate(parts), np.cumsum([0, *map(len, parts)]))

    @cached_property
    def owners(self) -> NDArray[np.int32]:
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.starts))

    def composition(self) -> Floats:
        """For each promoter: its known bases, and the shares of G or C and of the pair CG."""
        is_c, is_g = self.bases == 1, self.bases == 2
        known, strong, pairs = (
            np.add.reduceat(mask, self.starts[:-1], dtype=np.int32)
            for mask in (self.bases != UNKNOWN, is_c | is_g, is_c & np.roll(is_g, -1))
        )
        return np.column_stack([known, np.array([strong, pairs]).T / np.maximum(known, 1)[:, None]])


@dataclass(frozen=True)
class Repeats:
    """`shared` has, for each promoter, the fingerprints of long stretches that others have too."""

    masked: Promoters
    shared: list[list[int]]

    @classmethod
    def of(cls, promoters: Promoters) -> "Repeats":
        """Mask tandem repeats, and stretches that many promoters have, such as transposons."""
        bases = promoters.bases.copy()
        for unit in range(1, _LONGEST_UNIT + 1):
            is_same = (bases[unit:] == bases[:-unit]) & (bases[unit:] != UNKNOWN)
            _mask(bases, np.flatnonzero(_runs(is_same, _TANDEM_LENGTH - unit)), _TANDEM_LENGTH)
        places, prints = _fingerprints(bases)
        kinds = np.unique(prints, return_inverse=True)[1]
        # By promoter, since one gene's overlapping records are no repeat.
        pairs = np.unique(kinds * len(promoters) + promoters.owners[places])
        copies = np.bincount(pairs // len(promoters))
        _mask(bases, places[copies[kinds] > _MANY_COPIES], _PRINT_LENGTH)
        is_shared = (copies[kinds] > 1) & (copies[kinds] <= _MANY_COPIES)
        ends = places[is_shared].searchsorted(promoters.starts[1:-1])
        shared = [each.tolist() for each in np.split(kinds[is_shared], ends)]
        return cls(Promoters(bases, promoters.starts), shared)

    def independent(self, rows: Indices) -> Indices:
        """Of paralogues, or of two genes back to back on one promoter, only the first counts."""
        seen, kept = set[int](), []
        for row in rows.tolist():
            if len(seen.intersection(self.shared[row])) < _SHARED_PRINTS:
                seen.update(self.shared[row])
                kept.append(row)
        return np.array(kept, np.intp)


def _runs(holds: NDArray[np.bool_], length: int) -> NDArray[np.bool_]:
    """Where something holds this many times in a row."""
    reach = 1
    while reach < length:
        step = min(reach, length - reach)
        holds, reach = holds[:-step] & holds[step:], reach + step
    return holds


def _mask(bases: Bases, starts: Indices, length: int) -> None:
    for offset in range(length):
        bases[starts + offset] = UNKNOWN


def _fingerprints(bases: Bases, step: int = 1 << 18) -> tuple[Indices, NDArray[np.uint64]]:
    """A sample of all stretches of 32 bases. It goes by their content, the same on both strands."""
    places, prints = [np.empty(0, np.intp)], [np.empty(0, np.uint64)]
    for start in range(0, len(bases) - _PRINT_LENGTH, step):
        part = bases[start : start + step + _PRINT_LENGTH - 1]
        forward: np.ndarray = (part & 3).astype(np.uint64)
        backward: np.ndarray = 3 - forward
        for length in (1, 2, 4, 8, 16):
            forward = forward[:-length] << 2 * length | forward[length:]
            backward = backward[length:] << 2 * length | backward[:-length]
        codes = np.minimum(forward, backward) * np.uint64(0x9E3779B97F4A7C15)
        is_taken = (codes < 2**64 // _PRINT_SAMPLING) & _runs(part != UNKNOWN, _PRINT_LENGTH)
        places.append(start + np.flatnonzero(is_taken))
        prints.append(codes[is_taken])
    return np.concatenate(places), np.concatenate(prints)
