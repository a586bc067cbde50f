"""Loading GO with a GAF beside goatools, and how loading grows with the rows of a reference."""

from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.data import real_data
from benchmarks.harness import SkipError, Table, command_cost, seconds
from modstore import Store
from modstore.formats.files import InputFile
from modstore.ingest.readers import reference_input
from modstore.workflow.adding import add

_RELEASES = {
    "2012": ("go/go_2012.obo.gz", "yeast/sgd_2011.gaf.gz"),
    "2022": ("go/go-basic_2022.obo.gz", "yeast/sgd_2022.gaf.gz"),
}
_TERM = "GO:{:07d}".format
_ROWS: dict[tuple[str, str], Callable[[int], str]] = {
    ("network", "edges.tsv"): lambda row: f"R{row % 199}\tG{row // 10}\t{row % 3 + 1}",
    ("names", "probes.tsv"): lambda row: f"{row}_at\tG{row // 2}",
    ("ontology", "terms.obo"): lambda row: (
        f"[Term]\nid: {_TERM(row // 5)}\nname: term {row}\nis_a: {_TERM(row // 15)}\n"
        if row % 5 == 0
        else ""
    ),
    ("annotations", "sets.gmt"): lambda row: f"S{row}\tna\tG{row // 10}\tG{row // 7}",
    ("annotations", "genes.gaf"): lambda row: (
        f"DB\tD{row // 10}\tG{row // 10}\t\t{_TERM(row % 4999)}\tREF:1\tIDA\t\tP\t\t"
        "\tgene\ttaxon:1\t20200101\tDB\t\t"
    ),
}
_FEW_ROWS = 50_000


def measure(folder: Path) -> Iterator[Table]:
    yield [_growth(folder / file, kind, line) for (kind, file), line in _ROWS.items()]
    yield [_beside_goatools(folder, release, *files) for release, files in _RELEASES.items()]


def _load(*files: tuple[str, Path]) -> None:
    """Into a new store, published once, as `modstore run` does."""
    with TemporaryDirectory() as folder:
        store = Store(Path(folder) / "store.duckdb")
        add(store.path, [reference_input(kind, path) for kind, path in files])


def _growth(path: Path, kind: str, line: Callable[[int], str]) -> dict[str, object]:
    times, peaks = [], []
    for n_rows in (_FEW_ROWS, 10 * _FEW_ROWS):
        path.write_text("".join(f"{line(row)}\n" for row in range(n_rows)))
        times.append(seconds(partial(_load, (kind, path))))
        peaks.append(command_cost("add", kind, path, "--store", f"{path}.{n_rows}.duckdb")[1])
    return {
        "file": f"{kind}, {path.name}",
        f"{_FEW_ROWS:,} rows, s": times[0],
        f"{10 * _FEW_ROWS:,} rows, s": times[1],
        "ratio": times[1] / times[0],
        "the command's peak GB": " → ".join(f"{peak:.2f}" for peak in peaks),
    }


def _beside_goatools(folder: Path, release: str, *files: str) -> dict[str, object]:
    obo, gaf = folder / "go.obo", folder / "go.gaf"
    for path, file in zip((obo, gaf), files, strict=True):  # goatools reads no gzip.
        path.write_text(InputFile(real_data() / file).text, encoding="utf-8")
    theirs = seconds(partial(_goatools, obo, gaf))
    ours = seconds(partial(_load, ("ontology", obo), ("annotations", gaf)))
    return {
        "GO with the yeast GAF": release,
        "goatools, seconds": theirs,
        "modstore, seconds": ours,
        "times as fast": theirs / ours,
    }


def _goatools(obo: Path, gaf: Path) -> None:
    """Read both files, and propagate along is_a and part_of as modstore does."""
    try:
        from goatools.anno.gaf_reader import GafReader
        from goatools.anno.update_association import update_association
        from goatools.obo_parser import GODag
    except ImportError as error:
        raise SkipError("install the `benchmark` extra") from error
    with redirect_stdout(StringIO()):
        ontology = GODag(str(obo), optional_attrs={"relationship"}, prt=None)
        for terms_of in GafReader(str(gaf), prt=None).get_ns2assc().values():
            update_association(terms_of, ontology, relationships={"part_of"}, prt=None)
