"""What people use today to find modules."""

import warnings

import numpy as np
from scipy import stats
from sklearn.cluster import KMeans
from sklearn.decomposition import FastICA
from sklearn.exceptions import ConvergenceWarning

from modstore.miners.filters import two_fold
from modstore.model import Indices, Profiles

_TAIL = 3.3


def centred(profiles: Profiles) -> np.ndarray:
    """Each gene's series, centred within each condition, with 0 where missing."""
    masked = [np.ma.masked_invalid(course.values) for course in profiles.courses]
    return np.hstack([(values - values.mean(axis=1, keepdims=True)).filled(0) for values in masked])


def k_means(profiles: Profiles, values: np.ndarray, k: int, seed: int) -> list[Indices]:
    """Clusters of the genes that change two-fold, on rows of length 1."""
    genes = two_fold(profiles, profiles.courses)
    rows = values[genes] / np.linalg.norm(values[genes], axis=1, keepdims=True).clip(1e-12)
    labels = KMeans(k, n_init=10, random_state=seed).fit_predict(rows)
    return [genes[labels == label] for label in range(k)]


def ica(profiles: Profiles, values: np.ndarray, k: int, seed: int) -> list[Indices]:
    """Both tails of each component, beyond 3.3 robust standard deviations, the largest first."""
    rank = values.shape[1] - len(profiles.courses)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        sources = FastICA(min(k, rank), random_state=seed).fit_transform(values)
    z = (sources - np.median(sources, axis=0)) / stats.median_abs_deviation(sources, scale="normal")
    tails = [np.flatnonzero(sign * column > _TAIL) for column in z.T for sign in (1, -1)]
    return sorted((tail for tail in tails if len(tail) >= 5), key=len, reverse=True)


PEERS = {"k-means": k_means, "FastICA": ica}
