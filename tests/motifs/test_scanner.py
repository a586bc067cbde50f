import numpy as np
import pytest

from modstore.motifs import known
from modstore.motifs.known import KnownMotif, best_matches
from modstore.motifs.scanner import Scanner
from modstore.motifs.sequences import Promoters

WIDTHS = [1, 3, 7, 8, 9, 16, 17, 33, 200]


def sequences_with(random, word):
    """Empty and short ones, Ns, and the word: alone, at either end, broken, and cut in two."""
    lengths = [0, 1, 7, 8, *random.integers(0, 300, 20)]
    sequences = ["".join(random.choice(list("ACGTN"), n, p=[0.248] * 4 + [0.008])) for n in lengths]
    half, last = len(word) // 2, sequences[-1]
    broken = [word[:place] + "N" + word[place + 1 :] for place in (0, half, len(word) - 1)]
    cut = [last + word[:half], word[half:] + last]
    return [word[1:], word, *sequences, word + last, *broken, *cut, turned(word), last + word]


def turned(text):
    return text.translate(str.maketrans("ACGT", "TGCA"))[::-1]


def naive_scores(text, matrix):
    windows = {start: text[start : start + len(matrix)] for start in range(len(text))}
    return {
        start: sum(row["ACGT".index(base)] for row, base in zip(matrix, window, strict=True))
        for start, window in windows.items()
        if len(window) == len(matrix) and "N" not in window
    }


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("allowed", [0.5, 6.5, 20.5, 10_000])
def test_every_place_equals_a_naive_scan(width, allowed):
    random = np.random.default_rng(width)
    losses, best = random.integers(1, 9, (width, 4)), random.integers(0, 4, width)
    best[[0, -1]] = 0  # An unknown base is indexed as A.
    losses[np.arange(width), best] = 0
    losses[random.random(width) < 0.2] = 0
    bases = Promoters.of(sequences_with(random, "".join("ACGT"[base] for base in best))).bases
    scores = naive_scores("".join("ACGTN"[base] for base in bases), losses.tolist())
    starts, lost = Scanner(bases).matches(losses.astype(float), allowed)
    expected = [(start, score) for start, score in scores.items() if score <= allowed]
    assert sorted(zip(starts.tolist(), lost.tolist(), strict=True)) == expected != []


@pytest.mark.parametrize("width", WIDTHS[:-1])
@pytest.mark.parametrize("is_consensus", [False, True])
def test_each_promoter_gets_its_best_match_on_either_strand(width, is_consensus, monkeypatch):
    monkeypatch.setattr(known, "_BASES_AT_ONCE", 1000)
    random = np.random.default_rng(width)
    shares = random.dirichlet([0.4] * 4, width)
    motif = KnownMotif((shares >= 0.25) * 1.0 if is_consensus else shares * 50, is_consensus)
    sequences = sequences_with(random, "".join("ACGT"[base] for base in shares.argmax(axis=1)))
    counts = np.array(["".join(sequences).count(base) + 1 for base in "ACGT"])
    background = (counts + counts[::-1]) / (2 * counts.sum())
    scores = motif.scores(background)
    lowest, highest = scores.min(axis=1).sum(), scores.max(axis=1).sum()
    least = highest if is_consensus else min(known.threshold(scores, background, 1e-3), highest)
    both = (naive_scores(f"{text}N{turned(text)}", scores.tolist()) for text in sequences)
    best = np.array([max(each.values(), default=-np.inf) for each in both])
    ((rows, weights),) = best_matches(sequences, [motif], 1e-3)
    assert rows.tolist() == np.flatnonzero(best >= least - 1e-3).tolist() != []
    assert weights == pytest.approx((best[rows] - lowest) / (highest - lowest), abs=1e-5)


@pytest.mark.parametrize("sequences", [[], [""], ["NNNN"], ["ACG", "T"]])
def test_promoters_with_no_room_for_a_motif_match_nothing(sequences):
    ((rows, weights),) = best_matches(sequences, [KnownMotif(np.eye(4), True)])
    assert len(rows) == len(weights) == 0
