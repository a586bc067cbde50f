import re
from itertools import product

import numpy as np
import pytest
from scipy import sparse, stats

from modstore import Store
from modstore.motifs.counting import count_patterns
from modstore.motifs.known import KnownMotif, Library, best_matches
from modstore.motifs.sequences import Promoters, Repeats
from modstore.motifs.vocabulary import shape_of, shapes
from tests.helpers import column, write, write_matrix


def dna(random, length, gc=0.4):
    return "".join(random.choice(list("ATGC"), length, p=np.repeat([1 - gc, gc], 2) / 2))


def turned(text):
    return text.translate(str.maketrans("ACGT", "TGCA"))[::-1]


def counts_of(*words):
    return np.array(
        [[place.count(base) for base in "ACGT"] for place in zip(*words, strict=True)], float
    )


def test_counts_equal_a_search_by_regular_expression():
    random = np.random.default_rng(0)
    sequences = [dna(random, random.integers(3, 400)).replace("ACG", "ANG") for _ in range(300)]
    rows = np.arange(0, 300, 3)
    counts = count_patterns(Promoters.of(sequences), sparse.csr_array((300, 0)), [rows])
    assert shapes()[-1].stop - len(shapes()) == 512 + 2080 + 8192 + 32896 + 20 * 2080
    for shape in shapes():
        for pattern in random.integers(shape.first, shape.stop - 1, 12):
            word = shape_of(pattern).spell(pattern)
            either = re.compile(f"{word}|{turned(word)}".replace("n", "."))
            has = np.array([bool(either.search(sequence)) for sequence in sequences])
            assert (counts.totals[pattern], counts.hits[0, pattern]) == (has.sum(), has[rows].sum())


@pytest.mark.parametrize("width", [4, 8])
def test_the_scan_equals_an_enumeration_of_all_words(width):
    random = np.random.default_rng(width)
    sequences = [dna(random, 300) + "N" + dna(random, 20) for _ in range(150)]
    motif = KnownMotif(random.dirichlet([0.3] * 4, width) * 50, False)
    ((rows, weights),) = best_matches(sequences, [motif], 2e-4)
    both = "".join(sequences + [turned(sequence) for sequence in sequences])
    background = np.array([both.count(base) for base in "ACGT"]) / len(both.replace("N", ""))
    words = np.array(list(product(range(4), repeat=width)))
    scores = motif.scores(background)[np.arange(width), words].sum(axis=1)
    order = np.argsort(-scores)
    n_passing = max((np.cumsum(background[words[order]].prod(axis=1)) <= 2e-4).sum(), 1)
    rescaled = (scores - scores.min()) / np.ptp(scores)
    passing = {
        "".join("ACGT"[b] for b in words[index]): rescaled[index] for index in order[:n_passing]
    }
    best = [
        max((w for x, w in passing.items() if x in s or turned(x) in s), default=0)
        for s in sequences
    ]
    assert rows.tolist() == np.flatnonzero(best).tolist() != []
    assert weights == pytest.approx(np.array(best)[rows], abs=1e-4)


def test_a_word_is_named_after_motifs_like_it_on_either_strand():
    library = Library(
        [KnownMotif(counts_of(word), True) for word in ("CCCCT", "GAATTTTC", "AGGAG")]
    )
    assert library.like("AAGGGG") == [0]
    assert library.like("GAAnnTTC") == [1]
    assert library.like("ACCGAC") == []


def test_repeats_are_masked_and_copies_count_once():
    random = np.random.default_rng(0)
    sequences, transposon = [dna(random, 500) for _ in range(40)], dna(random, 300)
    sequences[0] += "CAG" * 10
    sequences[2] = turned(sequences[1][:250]) + sequences[2]
    sequences[6] = ("N" * 32).join(sequences[6][shift:] for shift in range(12))
    sequences[20:] = [sequence + transposon for sequence in sequences[20:]]
    repeats = Repeats.of(Promoters.of(sequences))
    left = repeats.masked.composition()[:, 0]
    assert left[0] <= 500 == left[5]
    assert left[6] > 5900
    assert (left[20:] < 560).all()
    assert repeats.independent(np.arange(40)).tolist() == [0, 1, *range(3, 40)]
    assert repeats.independent(np.arange(2, 6)).tolist() == [2, 3, 4, 5]


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """Only the first two modules have a motif. The others have what is easily taken for one."""
    random, folder = np.random.default_rng(0), tmp_path_factory.mktemp("motifs")
    contents = np.sort(random.uniform(0.3, 0.6, 2000))[random.permutation(2000)]
    sequences = [dna(random, 1200 if row >= 1900 else 400, gc) for row, gc in enumerate(contents)]
    for row in range(0, 60, 3):
        for place, site in (
            (row, "TGACGTCT"),
            (row + 1, "AGACGTCA"),
            (row + 60, "GAAcTTCAC"),
            (row + 61, "GAAtTTCAC"),
        ):
            sequences[place] = sequences[place][:200] + site.upper() + sequences[place][200:]
    for row in range(60, 120):
        sequences[row] += "CGG" + dna(random, 11) + "CCG"
    sequences[201:208] = [sequences[200]] * 7
    sequences[300:330] = [sequence + "CA" * 20 for sequence in sequences[300:330]]
    genes = [f"G{row:04d}" for row in range(2000)]
    sets = {
        "word": range(60),
        "dyad": range(60, 120),
        "copies": range(200, 215),
        "tandem": range(300, 330),
    }
    sets |= {
        "strong": contents.argsort()[-100:],
        "weak": contents.argsort()[:100],
        "long": range(1900, 2000),
    }
    sets |= {
        f"random {n}": random.choice(range(120, 2000), 10 * n, replace=False) for n in range(1, 21)
    }
    store = Store(folder / "store.duckdb")
    store.add("expression", write_matrix(folder / "data.tsv", random.normal(size=(2000, 3))))
    store.add(
        "modules",
        write(folder / "m.gmt", *((k, "na", *(genes[r] for r in v)) for k, v in sets.items())),
    )
    store.add(
        "promoters",
        write(folder / "up.fa", *(f">{g}\n{s}" for g, s in zip(genes, sequences, strict=True))),
    )
    known = [
        ("name", "consensus"),
        ("G1500", "TGACGTCW"),
        ("G1501", "CGGNNNNNNNNNNNCCG"),
        ("X", "CCAATCA"),
    ]
    store.add("motifs", write(folder / "known.tsv", *known))
    edges = [("G1500", gene) for gene in genes[:50]] + [("G1502", gene) for gene in genes[10:600]]
    store.add("network", write(folder / "curated.tsv", ("tf", "target"), *edges))
    return store


def test_planted_motifs_are_found_merged_and_named_and_nothing_else_is(planted):
    found = planted.sql(
        "FROM module_motifs JOIN (SELECT module_id, label FROM modules) USING (module_id)"
    )
    assert set(found.label) == {"word", "dyad"}
    best = found[found.kind != "known"].sort_values("log10_p").groupby("label").first()
    assert (best.motif["word"], best.known_as["word"]) == ("AGACGTCA", "G1500")
    assert "GACGTCA" in best.words["word"]
    assert (best.motif["dyad"], best.known_as["dyad"]) == ("CGGnnnnnnnnnnnCCG", "G1501")
    assert len(found[found.label == "word"]) == 2
    assert set(found[found.kind == "known"].known_as) == {"G1500", "G1501"}
    expected = stats.hypergeom.sf(
        found.hits - 1, found.background_size, found.n_promoters, found.module_size
    )
    assert found.p_value.to_numpy() == pytest.approx(expected, rel=1e-8)


def test_a_scan_is_a_network_but_no_second_witness(planted, command):
    assert command("scan", "--store", planted.path)[0] == 0
    assert not planted.scan().is_new[0]
    assert column(
        planted,
        "SELECT symbol FROM regulators WHERE module_id = 2 AND rank = 1 AND network = 'sequence'",
    ) == ["G1501"]
    assert len(planted.sql("FROM snapshots WHERE module_id = 2 AND network = 'sequence'"))
    supported = planted.sql("SELECT module_id, network, symbol FROM supported_regulators")
    assert supported.values.tolist() == [[1, "curated", "G1500"]]
    page = planted.report(formats="html", max_modules=2)[0].read_text()
    assert (page.count('class="logos"'), page.count("★")) == (2, 1)
    assert "AGACGTCA" in command("show", 1, "--store", planted.path)[1]


def test_a_scan_says_what_it_lacks(demo_copy, command):
    assert "modstore add promoters" in command("scan")[2]
    assert "at most 0.001" in command("scan", "--p-value", "0.5")[2]


def test_a_run_scans_the_promoters_that_it_is_given(tmp_path):
    random, store = np.random.default_rng(0), Store(tmp_path / "store.duckdb")
    records = [f">G{row:04d}\n{'TTGACGTCAT' if row in (3, 7) else 'ACCA'}" for row in range(30)]
    store.run(
        write_matrix(tmp_path / "data.tsv", random.normal(size=(30, 4))),
        promoters=write(tmp_path / "up.fa", *records),
        motifs=write(tmp_path / "known.tsv", ("name", "consensus"), ("G0001", "TGACGTCA")),
        scan=True,
        miners="ccc",
        out=tmp_path,
        formats="html",
    )
    assert column(store, "SELECT target FROM _base.edges ORDER BY 1") == ["G0003", "G0007"]
