"""A whole study of any size. Genes, modules, edges, terms and bases all grow in proportion."""

from pathlib import Path

import numpy as np
import pandas as pd

from tests.helpers import gaf_row, write

_TIMES = (0, 1, 2, 4, 8, 12, 24, 48)
_MODULE_SIZE, _N_REGULATORS, _N_MOTIFS = 60, 300, 30
_CONFIG = """
settle = 0
[references]
networks = ["network.tsv"]
[[datasets]]
path = "data.tsv"
miners = ["ccc"]
"""


def write_inputs(folder: Path, n_genes: int) -> None:
    """A fifth of the genes are in modules, each with a term and a regulator of its own."""
    folder.mkdir()
    random, genes = np.random.default_rng(n_genes), np.array([f"G{row}" for row in range(n_genes)])
    modules = np.arange(n_genes // 5).reshape(-1, _MODULE_SIZE)
    _write_expression(folder, random, genes, modules)
    write(folder / "names.tsv", ("id", "symbol"), *((gene, f"S{gene[1:]}") for gene in genes))
    for name, sets in (("modules", modules), ("other", modules + 5)):
        write(folder / f"{name}.gmt", *((n, "na", *genes[rows]) for n, rows in enumerate(sets)))
    edges = [(n % _N_REGULATORS, row) for n, rows in enumerate(modules) for row in rows[::2]]
    edges += zip(*random.integers([_N_REGULATORS, n_genes], size=(8 * n_genes, 2)).T, strict=True)
    write(folder / "network.tsv", ("tf", "target"), *(genes[list(edge)] for edge in edges))
    _write_terms(folder, random, genes, modules)
    _write_sequences(folder, random, genes, modules)
    (folder / "modstore.toml").write_text(_CONFIG)


def _write_expression(folder, random, genes, modules):
    values = random.normal(0, 0.4, (len(genes), 3, len(_TIMES)))
    shapes = random.normal(0, 1, (len(modules), 3, len(_TIMES))).cumsum(axis=2)
    values[modules] += (shapes * (random.random((len(modules), 3, 1)) < 0.7))[:, None]
    columns = [f"{condition}_{time}h" for condition in ("dry", "hot", "wet") for time in _TIMES]
    table = pd.DataFrame(
        values.reshape(len(genes), -1).round(3), pd.Index(genes, name="gene"), columns
    )
    table.to_csv(folder / "data.tsv", sep="\t")


def _write_terms(folder, random, genes, modules):
    ids = [f"GO:{number:07d}" for number in range(len(genes) // 2)]
    stanzas = (
        f"[Term]\nid: {term}\nname: process {n}\nnamespace: biological_process\n"
        + f"is_a: {ids[(n - 1) // 4]}\n" * bool(n)
        for n, term in enumerate(ids)
    )
    write(folder / "terms.obo", "format-version: 1.2\n", *stanzas)
    pairs = [(row, -1 - n) for n, rows in enumerate(modules) for row in rows[::2]]
    pairs += zip(*random.integers([len(genes), len(ids)], size=(6 * len(genes), 2)).T, strict=True)
    rows = (gaf_row(genes[row], ids[term], symbol=f"S{row}") for row, term in pairs)
    write(folder / "terms.gaf", "!gaf-version: 2.1", *rows)


def _write_sequences(folder, random, genes, modules):
    bases, words = (
        random.integers(4, size=(len(genes), 500)),
        random.integers(4, size=(_N_MOTIFS, 8)),
    )
    for number, rows in enumerate(modules):
        bases[rows[::2], 100:108] = words[number % _N_MOTIFS]
    letters = np.frombuffer(b"ACGT", np.uint8)[bases]
    write(
        folder / "promoters.fa",
        *(f">{g}\n{x.tobytes().decode()}" for g, x in zip(genes, letters, strict=True)),
    )
    matrices = (
        line
        for number, word in enumerate(words)
        for line in (f">M{number} G{number}", *(1 + 30 * (word == base) for base in range(4)))
    )
    write(folder / "motifs.jaspar", *matrices)
