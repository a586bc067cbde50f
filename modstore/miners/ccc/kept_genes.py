"""Counting the genes that a candidate shares with each module kept so far."""

import numpy as np

from modstore.model import Indices


class KeptGenes:
    """An index from each gene to its kept modules, so a look-up costs only the candidate's size."""

    def __init__(self, n_genes: int) -> None:
        self._modules = np.zeros((n_genes, 4), np.intp)  # Numbered from 1; 0 is an empty slot.
        self._n_used = np.zeros(n_genes, np.intp)
        self._n_modules = 0

    def add(self, genes: Indices) -> None:
        if self._n_used[genes].max() == self._modules.shape[1]:
            self._modules = np.hstack([self._modules, np.zeros_like(self._modules)])
        self._n_modules += 1
        self._modules[genes, self._n_used[genes]] = self._n_modules
        self._n_used[genes] += 1

    def shared(self, genes: Indices) -> Indices:
        """For each kept module, in the order added, how many of `genes` it has."""
        return np.bincount(self._modules[genes].ravel(), minlength=self._n_modules + 1)[1:]
