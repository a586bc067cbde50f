"""The commands and their options. Each option is named as `Store` names it."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from typing import Any

from modstore.selection import REMOVABLE, SORTS
from modstore.store import LISTS
from modstore.version import __version__

_REFERENCES = {
    "names": "a table of gene ids, symbols and aliases",
    "network": "a regulatory network",
    "ontology": "an ontology in OBO format",
    "annotations": "the terms that genes are annotated with",
}


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="modstore",
        description="Find which genes move together over time, what they do, and what drives them.",
        epilog="Start with `modstore demo`, or with `modstore run FILE` on your own data.",
    )
    parser.add_argument("--version", action="version", version=f"modstore {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    writers = (_demo, _run, _add, _fetch, _mine, _annotate, _remove)
    for declare in (*writers, _report, _list, _show, _sql, _export):
        declare(commands)
    return parser


def _command(commands: Any, name: str, summary: str) -> ArgumentParser:
    # Options that are not given are not passed on, so their defaults stand only in `Store`.
    parser: ArgumentParser = commands.add_parser(
        name, help=summary, description=summary, argument_default=SUPPRESS
    )
    parser.add_argument(
        "--store",
        metavar="FILE",
        default=None,
        help="the catalog (default: $MODSTORE_STORE, or modstore.duckdb)",
    )
    return parser


def _demo(commands: Any) -> None:
    parser = _command(commands, "demo", "do the whole job on synthetic data")
    parser.add_argument(
        "--out",
        metavar="DIR",
        default="modstore-demo",
        help="where the inputs, store and report go (default: %(default)s)",
    )
    _format_option(parser)


def _run(commands: Any) -> None:
    parser = _command(commands, "run", "add an expression table, mine it, and write the report")
    _expression_options(parser)
    for kind, meaning in _REFERENCES.items():
        parser.add_argument(f"--{kind}", metavar="FILE", action="append", help=meaning)
    _mining_options(parser)
    _report_options(parser)


def _add(commands: Any) -> None:
    adding = commands.add_parser("add", help="add expression or a reference to the store")
    kinds = adding.add_subparsers(dest="kind", metavar="KIND", required=True)
    for kind, meaning in {"expression": "a table of genes by samples", **_REFERENCES}.items():
        parser = _command(kinds, kind, f"add {meaning}")
        (_expression_options if kind == "expression" else _file_options)(parser)
        parser.add_argument(
            "--dry-run", action="store_true", help="show how it is read; write nothing"
        )


def _mine(commands: Any) -> None:
    parser = _command(commands, "mine", "find and annotate the modules of a data set")
    _dataset_argument(parser)
    _mining_options(parser)
    _sort_option(parser)


def _annotate(commands: Any) -> None:
    parser = _command(commands, "annotate", "annotate the store's modules under other settings")
    _dataset_argument(parser)
    add = parser.add_argument
    add("--test", choices=("hypergeometric", "ease"), help="the enrichment test")
    add("--correction", choices=("bh", "bonferroni"), help="the multiple-testing correction")
    add(
        "--exclude-evidence",
        metavar="CODES",
        type=lambda text: text.split(","),
        help="evidence codes to leave out, such as IEA,ISS; '' for none",
    )
    add("--diffusion", metavar="T", type=float, help="TFRank's heat diffusion coefficient")
    add("--steps", metavar="N", type=int, help="TFRank's number of steps")


def _report(commands: Any) -> None:
    parser = _command(commands, "report", "write the HTML and PDF report of a data set")
    _dataset_argument(parser)
    _run_option(parser)
    _report_options(parser)


def _list(commands: Any) -> None:
    parser = _command(commands, "list", "list what the store holds")
    parser.add_argument("what", nargs="?", choices=LISTS, default=None)
    _selection_options(parser)
    parser.set_defaults(command="list_")


def _show(commands: Any) -> None:
    parser = _command(commands, "show", "show one module's genes, terms and regulators")
    parser.add_argument("module_id", metavar="MODULE", type=int, help="the module's id")
    parser.add_argument("--limit", metavar="N", type=_positive, help="rows a table (default: 5)")


def _sql(commands: Any) -> None:
    parser = _command(commands, "sql", "run a read-only query")
    parser.add_argument("query", metavar="QUERY")
    formats = ("table", "csv", "tsv", "json")
    parser.add_argument("--format", dest="style", choices=formats, default="table")


def _export(commands: Any) -> None:
    exporting = commands.add_parser("export", help="write modules to a file")
    things = exporting.add_subparsers(metavar="WHAT", required=True)
    parser = _command(things, "modules", "write modules, best first")
    _selection_options(parser)
    parser.add_argument("--out", metavar="FILE", required=True, help="a .gmt or .tsv file")


def _remove(commands: Any) -> None:
    parser = _command(commands, "remove", "remove a run, a data set or a reference")
    parser.add_argument("what", choices=REMOVABLE)
    parser.add_argument("name", metavar="NAME", help="its name, or the run's id")


def _fetch(commands: Any) -> None:
    parser = _command(commands, "fetch", "download GO, its annotations, CollecTRI or a GEO series")
    add = parser.add_argument
    add("what", choices=("go", "annotations", "collectri", "geo"))
    add("name", metavar="NAME", nargs="?", default=None, help="an organism, or a series: GSE3431")
    add("--out", metavar="DIR", help="where the files go (default: the current folder)")
    add("--refresh", action="store_true", help="download again, whatever the cache holds")
    add("--timeout", metavar="SECONDS", type=float, help="the longest silence (default: 60)")


def _file_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("--name", help="its name in the store (default: the file's)")
    parser.add_argument("--worksheet", metavar="NAME", help="which sheet of a workbook to read")
    parser.add_argument("--decimal", metavar="MARK", choices=(".", ","), help="the decimal mark")


def _expression_options(parser: ArgumentParser) -> None:
    _file_options(parser)
    add = parser.add_argument
    add("--samples", metavar="FILE", help="a sample sheet, with each sample's time and condition")
    add("--time", metavar="COLUMN", help="the sheet's column of times")
    add(
        "--condition",
        metavar="COLUMN",
        action="append",
        help="the sheet's column of conditions; several make one condition, and 'none' means none",
    )
    add("--scale", choices=("log2", "log10", "linear", "counts"), help="default: recognised")
    add(
        "--reference",
        metavar="first|zero|CONDITION",
        help="what fold changes are taken against (default: first)",
    )


def _mining_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--miner",
        dest="miners",
        metavar="MINER",
        action="append",
        help="ccc, edisa or adaptive (default: all)",
    )
    add("--published", action="store_true", help="follow the papers to the letter")
    add("--all", dest="keep_all", action="store_true", help="keep every candidate")
    add("--seed", metavar="N", type=int, help="the random seed (default: 0)")
    add("--bootstrap", metavar="N", type=_positive, help="mine N resamples, to measure support")
    add(
        "--param",
        dest="params",
        metavar="MINER.KEY=VALUE",
        action="append",
        type=_assignment,
        help="a miner's parameter, such as ccc.min_genes=50",
    )


def _report_options(parser: ArgumentParser) -> None:
    parser.add_argument("--out", metavar="DIR", help="where the report goes (default: out)")
    _format_option(parser)
    _sort_option(parser)
    parser.add_argument(
        "--max-modules", metavar="N", type=_positive, help="how many modules to show in full"
    )


def _selection_options(parser: ArgumentParser) -> None:
    _dataset_argument(parser)
    parser.add_argument("--miner", help="only this miner's run")
    _run_option(parser)
    _sort_option(parser)


def _dataset_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "dataset", metavar="DATASET", nargs="?", default=None, help="default: the one last added"
    )


def _run_option(parser: ArgumentParser) -> None:
    meaning = "a run's id (default: the latest run of each miner)"
    parser.add_argument("--run", dest="runs", metavar="ID", type=int, action="append", help=meaning)


def _format_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format", dest="formats", choices=("html", "pdf"), action="append", help="default: both"
    )


def _sort_option(parser: ArgumentParser) -> None:
    meaning = "best first (the default), or by the number of enriched terms"
    parser.add_argument("--sort", choices=SORTS, help=meaning)


def _assignment(text: str) -> tuple[str, str]:
    key, sign, value = text.partition("=")
    if not sign:
        raise ArgumentTypeError(f"{text!r} is not MINER.KEY=VALUE")
    return key.strip(), value.strip()


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
