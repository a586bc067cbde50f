"""Every gene's response: its series under each condition, centred, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from modstore.model import Floats, Indices, Mask, Singles
from modstore.statistics.means import centred_rows


@dataclass(frozen=True)
class Responses:
    """`values` is genes x points, and 0 where missing. Condition c starts at column `starts[c]`."""

    values: Singles
    is_present: Mask
    starts: Indices

    @classmethod
    def of(cls, matrices: Sequence[Floats], unit: float) -> "Responses":
        """Centre each condition's matrix, and express it in `unit`s."""
        starts = np.cumsum([0, *(matrix.shape[1] for matrix in matrices[:-1])])
        values = np.hstack([(centred_rows(each) / unit).astype(np.float32) for each in matrices])
        is_present = ~np.isnan(values)
        return cls(np.where(is_present, values, 0), is_present, starts)

    @cached_property
    def is_complete(self) -> bool:
        return bool(self.is_present.all())

    @cached_property
    def widths(self) -> Indices:
        return np.diff(self.starts, append=self.values.shape[1])

    @cached_property
    def squares(self) -> Singles:
        """Genes x conditions: the sum of squares."""
        return self.by_condition(self.values**2)

    @cached_property
    def freedom(self) -> Singles:
        """Genes x conditions: the degrees of freedom that centring leaves."""
        return np.maximum(self.by_condition(self._presence) - 1, 0)

    @cached_property
    def _owners(self) -> Singles:
        return np.repeat(np.eye(len(self.starts), dtype=np.float32), self.widths, axis=0)

    @cached_property
    def _presence(self) -> Singles:
        return self.is_present.astype(np.float32)

    def by_condition(self, values: Singles) -> Singles:
        """Add up the points of each condition."""
        return values @ self._owners

    def seen(self, by_point: Singles) -> Singles:
        """Add up a figure over the points that each gene has; just once if all have them all."""
        return by_point.sum(keepdims=True) if self.is_complete else self._presence @ by_point

    def by_point(self, conditions: Mask) -> Mask:
        return np.repeat(conditions, self.widths, axis=-1)

    def rows(self, genes: Indices | Mask) -> "Responses":
        return Responses(self.values[genes], self.is_present[genes], self.starts)

    def without(self, cells: Mask) -> "Responses":
        """The same, with some genes x conditions set to 0."""
        return replace(self, values=self.values * ~self.by_point(cells))
