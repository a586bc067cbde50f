"""The commands and their options. Each option is named as `Store` names it."""

from argparse import SUPPRESS, ArgumentParser
from typing import Any

from modstore.cli import options
from modstore.query.selection import REMOVABLE
from modstore.store import LISTS
from modstore.version import __version__

_REFERENCES = {
    "names": "a table of gene ids, symbols and aliases",
    "orthologs": "orthologues: MGI, BioMart, HCOP, NCBI, or two columns",
    "network": "a regulatory network",
    "ontology": "an ontology in OBO format",
    "annotations": "the terms that genes are annotated with",
    "maps": "a pathway map in KGML or GPML, or a folder of them",
    "promoters": "the DNA upstream of each gene, as FASTA; or a genome, with --gff",
    "motifs": "known motifs: JASPAR, MEME, or a table of consensus strings",
}


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="modstore",
        description="Find which genes move together over time, what they do, and what drives them.",
        epilog="Start with `modstore demo`, or with `modstore run FILE` on your own data.",
    )
    parser.add_argument("--version", action="version", version=f"modstore {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    writers = (_demo, _run, _add, _fetch, _scan, _mine, _annotate, _remove)
    readers = (_report, _list, _show, _explain, _diff, _sql, _export, _serve)
    for declare in (*writers, *readers, _init, _sync, _schedule, _completion):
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
    options.format_option(parser)


def _run(commands: Any) -> None:
    parser = _command(commands, "run", "add an expression table, mine it, and write the report")
    options.expression_options(parser)
    for kind, meaning in _REFERENCES.items():
        parser.add_argument(f"--{kind}", metavar="FILE", action="append", help=meaning)
    options.genome_options(parser)
    parser.add_argument("--scan", action="store_true", help="make a network from the motifs too")
    options.mining_options(parser)
    options.report_options(parser)


def _add(commands: Any) -> None:
    adding = commands.add_parser("add", help="add expression, a reference or modules to the store")
    kinds = adding.add_subparsers(dest="kind", metavar="KIND", required=True)
    meanings = {"expression": "a table of genes by samples", **_REFERENCES}
    for kind, meaning in (meanings | {"modules": "the modules that another tool found"}).items():
        parser = _command(kinds, kind, f"add {meaning}")
        (options.expression_options if kind == "expression" else options.file_options)(parser)
        if kind == "promoters":
            options.genome_options(parser)
        if kind == "modules":
            parser.add_argument("--dataset", help="their data set (default: the one last added)")
        parser.add_argument(
            "--dry-run", action="store_true", help="show how it is read; write nothing"
        )


def _scan(commands: Any) -> None:
    parser = _command(commands, "scan", "make a network by matching the motifs to the promoters")
    parser.add_argument("--name", help="the network's name (default: sequence)")
    parser.add_argument("--p-value", metavar="P", type=float, help="of a match (default: 0.0001)")


def _mine(commands: Any) -> None:
    parser = _command(commands, "mine", "find and annotate the modules of a data set")
    options.dataset_argument(parser)
    options.mining_options(parser)
    options.sort_option(parser)


def _annotate(commands: Any) -> None:
    parser = _command(commands, "annotate", "annotate the store's modules under other settings")
    options.dataset_argument(parser)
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
    options.dataset_argument(parser)
    options.run_option(parser)
    options.report_options(parser)


def _list(commands: Any) -> None:
    parser = _command(commands, "list", "list what the store holds")
    parser.add_argument("what", nargs="?", choices=LISTS, default=None)
    options.selection_options(parser)
    parser.set_defaults(command="list_")


def _show(commands: Any) -> None:
    parser = _command(commands, "show", "show one module's genes, terms and regulators")
    parser.add_argument("module_id", metavar="MODULE", type=int, help="the module's id")
    parser.add_argument(
        "--limit", metavar="N", type=options.positive, help="rows a table (default: 5)"
    )


def _explain(commands: Any) -> None:
    parser = _command(commands, "explain", "say why a gene is in a module or not, or regulates it")
    add = parser.add_argument
    add("gene", metavar="GENE", help="its id, symbol or alias")
    add("--module", dest="module_id", metavar="ID", type=int, required=True, help="the module")
    add("--limit", metavar="N", type=options.positive, help="how many paths (default: 10)")


def _diff(commands: Any) -> None:
    parser = _command(commands, "diff", "say what changed when a data set was mined again")
    options.dataset_argument(parser)
    add = parser.add_argument
    add("--miner", help="only this miner's runs")
    meaning = "a run to compare with the one before it; given twice, the old run and the new"
    add("--run", dest="runs", metavar="ID", type=int, action="append", help=meaning)


def _sql(commands: Any) -> None:
    parser = _command(commands, "sql", "run a query")
    parser.add_argument("query", metavar="QUERY")
    parser.add_argument("--write", action="store_true", help="keep your own tables and views")
    formats = ("table", "csv", "tsv", "json")
    parser.add_argument("--format", dest="style", choices=formats, default="table")


def _export(commands: Any) -> None:
    exporting = commands.add_parser("export", help="write modules, genes or activities to a file")
    things = exporting.add_subparsers(dest="what", metavar="WHAT", required=True)
    tables = ".tsv, .csv, .xlsx or .parquet"
    modules = _exported(things, "modules", "write modules, best first", f".gmt, .graphml, {tables}")
    options.selection_options(modules)
    genes = _exported(things, "genes", "write each gene's program, tests and changes", tables)
    options.dataset_argument(genes)
    summary = "write the activity of each regulator and term"
    options.dataset_argument(_exported(things, "activities", summary, tables))


def _exported(things: Any, name: str, summary: str, formats: str) -> ArgumentParser:
    parser = _command(things, name, summary)
    parser.add_argument("--out", metavar="FILE", required=True, help=f"a {formats} file")
    return parser


def _serve(commands: Any) -> None:
    parser = _command(commands, "serve", "show the catalog in a browser")
    add = parser.add_argument
    add("--host", metavar="ADDRESS", help="default: 127.0.0.1; any other needs a token")
    add("--port", metavar="N", type=int, help="default: 8000; 0 takes any that is free")
    add("--token", metavar="TEXT", help="what visitors must give (default: $MODSTORE_TOKEN)")
    options.templates_option(parser)


def _remove(commands: Any) -> None:
    parser = _command(commands, "remove", "remove a run, a data set or a reference")
    parser.add_argument("what", choices=REMOVABLE)
    parser.add_argument("name", metavar="NAME", help="its name, or the run's id")


def _init(commands: Any) -> None:
    options.config_option(_command(commands, "init", "write a modstore.toml for `sync`"))


def _sync(commands: Any) -> None:
    parser = _command(commands, "sync", "mine and report whatever is new or changed")
    options.sync_options(parser)
    parser.add_argument("--dry-run", action="store_true", help="list what is due; write nothing")


def _schedule(commands: Any) -> None:
    options.sync_options(_command(commands, "schedule", "run `sync` now, then by the cron line"))


def _completion(commands: Any) -> None:
    summary = "print a script that lets your shell complete commands"
    parser = commands.add_parser("completion", help=summary, description=summary)
    parser.add_argument("shell", choices=("bash", "zsh", "tcsh"))


def _fetch(commands: Any) -> None:
    parser = _command(commands, "fetch", "download public references or a GEO series")
    add = parser.add_argument
    add("what", choices=("go", "annotations", "collectri", "orthologs", "geo"))
    add("name", metavar="NAME", nargs="?", default=None, help="an organism, or a series: GSE3431")
    add("--out", metavar="DIR", help="where the files go (default: the current folder)")
    add("--refresh", action="store_true", help="download again, whatever the cache holds")
    add("--timeout", metavar="SECONDS", type=float, help="the longest silence (default: 60)")
