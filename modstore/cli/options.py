"""The options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError

from modstore.query.selection import SORTS


def file_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("--name", help="its name in the store (default: the file's)")
    parser.add_argument("--worksheet", metavar="NAME", help="which sheet of a workbook to read")
    parser.add_argument("--decimal", metavar="MARK", choices=(".", ","), help="the decimal mark")


def expression_options(parser: ArgumentParser) -> None:
    file_options(parser)
    add = parser.add_argument
    add("--samples", metavar="FILE", help="a sample sheet, with each sample's time and condition")
    add("--time", metavar="COLUMN", help="the sheet's column of times")
    add(
        "--condition",
        metavar="COLUMN",
        action="append",
        help="the sheet's column of conditions; several make one condition, and 'none' means none",
    )
    add("--subject", metavar="COLUMN", help="the sheet's column of patients or donors, or 'none'")
    add("--batch", metavar="COLUMN", help="the sheet's column of batches, or 'none'")
    scales = ("log2", "log10", "linear", "normalised", "intensity", "counts")
    add("--drop", metavar="SAMPLE", action="append", help="exclude this sample")
    add("--keep", metavar="SAMPLE", action="append", help="keep this sample, however it looks")
    add("--scale", choices=scales, help="default: recognised")
    add(
        "--reference",
        metavar="first|zero|CONDITION",
        help="what fold changes are taken against (default: a control arm, or else first)",
    )


def genome_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--gff", metavar="FILE", help="the genes, as GFF3 or GTF, if the promoters are a genome")
    add("--upstream", metavar="N", type=positive, help="bases before each gene (default: 1000)")


def mining_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--miner",
        dest="miners",
        metavar="MINER",
        action="append",
        help="run only this miner; it can be repeated (default: all)",
    )
    add("--genes", metavar="FILE", help="mine only these genes: a list, or a table of results")
    add("--published", action="store_true", help="follow the papers to the letter")
    add("--all", dest="keep_all", action="store_true", help="keep every candidate")
    add("--decoys", action="store_true", help="test against shuffled genes, not the replicates")
    add("--seed", metavar="N", type=int, help="the random seed (default: 0)")
    add("--bootstrap", metavar="N", type=positive, help="mine N resamples, to measure support")
    add(
        "--param",
        dest="params",
        metavar="MINER.KEY=VALUE",
        action="append",
        type=_assignment,
        help="a miner's parameter, such as ccc.min_genes=50",
    )


def sync_options(parser: ArgumentParser) -> None:
    config_option(parser)
    add = parser.add_argument
    add("--jobs", metavar="N", type=positive, help="how many data sets to work on at once")
    add("--scheduler", metavar="ADDRESS", help="work on this Dask cluster instead")


def config_option(parser: ArgumentParser) -> None:
    parser.add_argument("--config", metavar="FILE", help="default: modstore.toml")


def report_options(parser: ArgumentParser) -> None:
    parser.add_argument("--out", metavar="DIR", help="where the report goes (default: out)")
    format_option(parser)
    sort_option(parser)
    parser.add_argument(
        "--max-modules", metavar="N", type=positive, help="how many modules get a section"
    )
    add = parser.add_argument
    add("--full", action="store_true", help="show every condition, gene, term and time of each")
    add("--even-spacing", action="store_true", help="space the times of profiles evenly")
    templates_option(parser)


def templates_option(parser: ArgumentParser) -> None:
    parser.add_argument("--templates", metavar="DIR", help="your own templates and custom.css")


def selection_options(parser: ArgumentParser) -> None:
    dataset_argument(parser)
    parser.add_argument("--miner", help="only this miner's run")
    run_option(parser)
    sort_option(parser)


def dataset_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "dataset", metavar="DATASET", nargs="?", default=None, help="default: the one last added"
    )


def run_option(parser: ArgumentParser) -> None:
    meaning = "a run's id (default: the latest run of each miner)"
    parser.add_argument("--run", dest="runs", metavar="ID", type=int, action="append", help=meaning)


def format_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format", dest="formats", choices=("html", "pdf"), action="append", help="default: both"
    )


def sort_option(parser: ArgumentParser) -> None:
    meaning = "best first (the default), or by the number of enriched terms"
    parser.add_argument("--sort", choices=SORTS, help=meaning)


def _assignment(text: str) -> tuple[str, str]:
    key, sign, value = text.partition("=")
    if not sign:
        raise ArgumentTypeError(f"{text!r} is not MINER.KEY=VALUE")
    return key.strip(), value.strip()


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
