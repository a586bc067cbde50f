"""Name records from rows that send an id, such as a probe's, to a gene."""

import re
from collections import Counter, defaultdict

import pyarrow as pa

from modstore.formats.names.records import Authority, name_records
from modstore.loci import LOCUS

_SEVERAL = re.compile(r"///|\|")
_IS_LOCUS = re.compile(LOCUS, re.I).fullmatch
_GAPS = {"", "-", "--", "---", "N/A", "#N/A"}
# One of these may be a gene; if it repeats, it is how the table says that it knows none.
_GAPS_IF_REPEATED = {"NA", "NaN", "NULL", "null", "None"}


def mapped_records(
    keys: pa.Array, loci: pa.Array, symbols: pa.Array, aliases: pa.Array
) -> pa.Table:
    """One record a gene. A key of several genes is an id of each, which makes it ambiguous."""
    rows = list(zip(_names(keys), _names(loci), _names(symbols), _names(aliases), strict=True))
    locus_of = _loci_of_symbols([(row[1], row[2]) for row in rows])
    symbol_of: dict[str, str] = {}
    keys_of: dict[str, set[str]] = defaultdict(set)
    aliases_of: dict[str, set[str]] = defaultdict(set)
    for row_keys, row_loci, row_symbols, row_aliases in rows:
        genes = _genes(row_loci, row_symbols, locus_of)
        for gene, symbol in genes.items():
            keys_of[gene].update(row_keys)
            aliases_of[gene].update([*row_aliases, symbol] if len(genes) == 1 else [symbol])
            symbol_of[gene] = min(filter(None, (symbol_of.get(gene), symbol)), default="")
    # Numbers are known for a platform's by how many of them it lists, with a gene or without.
    annotated = set().union(*keys_of.values())
    if blank := {key for row in rows for key in row[0] if key.isdecimal()} - annotated:
        symbol_of[""], keys_of[""] = "", blank
    columns = (
        list(symbol_of),
        list(symbol_of.values()),
        ["|".join(sorted(keys_of[gene])) for gene in symbol_of],
        ["|".join(sorted(aliases_of[gene] - {symbol})) for gene, symbol in symbol_of.items()],
    )
    return name_records(Authority.MAP, *(pa.array(cells, pa.large_string()) for cells in columns))


def _genes(loci: list[str], symbols: list[str], locus_of: dict[str, str]) -> dict[str, str]:
    """A row's gene ids, each with its symbol. Lists of loci and of symbols need not line up."""
    if not loci or len(loci) == 1 < len(symbols):
        return {locus_of.get(symbol, symbol): symbol for symbol in symbols}
    return dict.fromkeys(loci, symbols[0] if len(loci) == len(symbols) == 1 else "")


def _loci_of_symbols(rows: list[tuple[list[str], list[str]]]) -> dict[str, str]:
    """So that a row with only the symbol goes to the same gene as a row with both."""
    found: dict[str, set[str]] = defaultdict(set)
    for loci, symbols in rows:
        if len(loci) == len(symbols) == 1:
            found[symbols[0]].add(loci[0])
    return {symbol: min(loci) for symbol, loci in found.items() if len(loci) == 1}


def _names(column: pa.Array) -> list[list[str]]:
    """The distinct names in each cell."""
    counts = Counter(cells := column.to_pylist())
    gaps = _GAPS | {gap for gap in _GAPS_IF_REPEATED if counts[gap] > 1}

    def split(cell: str) -> list[str]:
        parts = (part.strip() for part in _SEVERAL.split(cell))
        names = (part.upper() if _IS_LOCUS(part) else part for part in parts if part not in gaps)
        return list(dict.fromkeys(names))

    known = {cell: split(cell) for cell in counts}
    return [known[cell] for cell in cells]
