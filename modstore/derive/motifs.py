"""Finding the motifs of modules, and storing them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from modstore.db.catalog import Catalog, Row
from modstore.derive.promoters import known_motifs
from modstore.model import Indices
from modstore.motifs.counting import count_patterns
from modstore.motifs.known import Library
from modstore.motifs.merging import merged_words
from modstore.motifs.sequences import Promoters, Repeats
from modstore.motifs.testing import ALPHA, cases
from modstore.motifs.vocabulary import shapes
from modstore.notices import progress

_MODULES_AT_ONCE, _FEWEST_GENES = 500, 3
_STORED = ("hits", "drawn", "marked", "total", "fold", "log_p", "log_p_adjusted")


def store_motifs(catalog: Catalog, reference_id: int, dataset_id: int, run_ids: list[int]) -> None:
    """The background is the data set's genes that have a promoter."""
    keys = {"input_id": reference_id, "dataset_id": dataset_id}
    table = catalog.table("motifs/promoters", **keys)
    if not len(table):
        return
    repeats = Repeats.of(Promoters.of(table["sequence"].to_pylist()))
    sets = {
        row["module_id"]: repeats.independent(np.array(row["places"]))
        for row in catalog.rows("motifs/sets", run_ids=run_ids, **keys)
    }
    ids = [key for key, rows in sets.items() if len(rows) >= _FEWEST_GENES]
    finder = _Finder(catalog, repeats.masked, _sites(catalog, reference_id, table["gene_id"]))
    for start in progress(range(0, len(ids), _MODULES_AT_ONCE), "Motifs"):
        batch = ids[start : start + _MODULES_AT_ONCE]
        if found := list(finder.motifs(batch, [sets[key] for key in batch])):
            catalog.insert("motifs", pa.Table.from_pylist(found), input_id=reference_id)


def _sites(catalog: Catalog, input_id: int, genes: pa.ChunkedArray) -> sparse.csr_array:
    (n_known,) = catalog.column("SELECT count(*) FROM _base.given_motifs")
    sites = catalog.table("motifs/sites", input_id=input_id)
    sites = sites.append_column("row", pc.index_in(sites["gene_id"], genes)).drop_null()
    places = np.asarray(sites["row"]), np.asarray(sites["motif_key"])
    return sparse.csr_array((np.ones(len(sites), np.int8), places), (len(genes), n_known))


@dataclass
class _Finder:
    catalog: Catalog
    promoters: Promoters
    sites: sparse.csr_array

    def __post_init__(self) -> None:
        self.known = known_motifs(self.catalog)[1]
        self.library = Library(self.known)

    def motifs(self, module_ids: Sequence[int], sets: Sequence[Indices]) -> Iterator[Row]:
        for place, tests in groupby(self._significant(sets), itemgetter("place")):
            by_pattern = {test["pattern"]: test for test in tests}
            for pattern, found in self._described(by_pattern, sets[place]):
                counts = {name: by_pattern[pattern][name] for name in _STORED}
                yield {"module_id": module_ids[place], **found, **counts}

    def _significant(self, sets: Sequence[Indices]) -> list[Row]:
        counts = count_patterns(self.promoters, self.sites, sets)
        parts = [
            pa.table(cases(counts, i, rows, len(self.promoters))) for i, rows in enumerate(sets)
        ]
        with self.catalog.holding("motif_cases", pa.concat_tables(parts).combine_chunks()):
            return self.catalog.rows("motifs/tests", alpha=ALPHA)

    def _described(self, tests: dict[int, Row], rows: Indices) -> Iterator[tuple[int, Row]]:
        n_words = shapes()[-1].stop
        if fewest := {key: test["fewest"] for key, test in tests.items() if key < n_words}:
            for motif in merged_words(self.promoters.only(rows), fewest):
                yield (
                    motif.pattern,
                    {
                        "kind": "dyad" if "n" in motif.word else "word",
                        "motif": motif.word,
                        "words": motif.others,
                        "motif_keys": self.library.like(motif.word),
                        "matrix": motif.matrix.round(3).tolist(),
                    },
                )
        for key in (pattern - n_words for pattern in tests if pattern >= n_words):
            yield (
                key + n_words,
                {
                    "kind": "known",
                    "motif": self.known[key].consensus,
                    "words": [],
                    "motif_keys": [key],
                    "matrix": self.known[key].shares.round(3).tolist(),
                },
            )
