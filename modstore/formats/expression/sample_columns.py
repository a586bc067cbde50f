"""Choosing the columns of a wide table that are samples, among statistics and annotation."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from modstore.formats.expression import quantities
from modstore.formats.expression.geo_samples import sheet_cells
from modstore.formats.expression.header import SHAPE, Columns
from modstore.formats.expression.quantities import read_heading, without
from modstore.formats.expression.sample_names.mentions import Strength, likely_time
from modstore.formats.expression.sample_names.words import REPLICATE_MARK
from modstore.formats.files import InputFile
from modstore.formats.tables.table import header_key
from modstore.model import Floats
from modstore.notices import count, examples, notify

# Headings of numbers that describe a gene, and are no sample.
_ANNOTATION = re.compile(
    r"|chr(om(osome)?)?|start|end|stop|strand|(gene|effective|transcript)?length|width|gc(content)?"
    r"|entrez.*|(gene|spot|probe|tax|clone)?id|index|spot|row|rank|gweight|gorder|rowmean|total|sum"
    r"|cluster|profile|dispersion|unnamed\d+|notes?|comments?|n(umberof)?(proteo|protein|seq)\D*"
    r"|mol(ecular)?weight.*|mw(kda)?|reverse|(potential)?contaminant|onlyidentifiedbysite"
)
# featureCounts, DIA-NN and others head each column with the path of the sample's file.
_PATH = re.compile(
    r"(?:\[\d+\] )?(?:.*[/\\])?(.+?)(?:[._]?Aligned\..*|[._]sorted)?"
    r"\.(?:bam|sam|cram|cel|mzml|wiff|htrms|(?-i:d|raw))(?:\.dia|\.gz)?(\.PG\.\w+)?",
    re.IGNORECASE,
)
_ROWS_LOOKED_AT = 200


@dataclass(frozen=True)
class SampleColumns:
    indices: list[int]
    names: list[str]


def choose_samples(columns: Columns, gene_column: int, sheet: InputFile | None) -> SampleColumns:
    others = [index for index in range(len(columns.headings)) if index != gene_column]
    table = _Candidates(columns, others)
    chosen = table.best_quantity()
    if sheet is not None:
        # A sheet alone says which columns are samples, by their headings in full or in short.
        listed = set(map(header_key, sheet_cells(sheet)))
        whole = SampleColumns(others, [columns.headings[index] for index in others])
        choices = whole, SampleColumns(others, list(table.texts.values())), chosen
        return max(choices, key=lambda each: len(listed & set(map(header_key, each.names))))
    if not chosen.indices:
        raise columns.header.error(0, "no column holds the values of a sample", SHAPE)
    table.require_one_quantity(chosen)
    if left_out := sorted({*others} - {*chosen.indices}):
        headings = [columns.headings[index] or f"column {index + 1}" for index in left_out]
        kept = [columns.headings[index] for index in chosen.indices]
        notify(
            f"Left out {count(len(headings), 'column')} of annotation or of other quantities: "
            f"{examples(headings, 6)}. The samples are {examples(kept)}."
        )
    return chosen


def scale_in_headings(headings: list[str]) -> str | None:
    """The scale that all the headings name, if they do."""
    found = {
        heading.quantity.scale if heading.quantity and not heading.is_processed else None
        for heading in map(read_heading, _without_paths(headings))
    }
    return found.pop() if len(found) == 1 else None


def _without_paths(names: list[str]) -> list[str]:
    short = [
        match[1] + (match[2] or "") if (match := _PATH.fullmatch(name)) else name for name in names
    ]
    return names if len(set(short)) < len(set(names)) else short


class _Candidates:
    def __init__(self, columns: Columns, indices: list[int]) -> None:
        self.columns = columns
        texts = _without_paths([columns.headings[index] for index in indices])
        self.texts = dict(zip(indices, texts, strict=True))
        self.headings = {
            index: read_heading(text)
            for index, text in self.texts.items()
            if self._may_be_sample(index, text)
        }

    def _may_be_sample(self, index: int, text: str) -> bool:
        if quantities.STATISTIC.search(text) or quantities.PERHAPS_STATISTIC.fullmatch(text):
            return False
        if _ANNOTATION.fullmatch(header_key(text)) or not read_heading(text).key:
            return False
        # A sample with text in it stays, so that reading it names the cell.
        return bool(self.columns.is_numeric[index]) or _names_a_time(text)

    def best_quantity(self) -> SampleColumns:
        families = defaultdict(list)
        for index in sorted(self.headings.keys() - self._statistics_of_others() - self._verdicts()):
            families[self.headings[index].rank].append(index)
        ranked = [families[rank] for rank in sorted(families)]
        best = next((family for family in ranked if self._is_series(family)), None)
        if best is not None:
            keys = {self.headings[index].key for index in best}
            ranked = [
                family
                for family in ranked
                if family is best or self._is_another_condition(family, best, keys)
            ]
        if len(ranked) != 1:  # The words were the names of conditions.
            indices = sorted(index for family in ranked for index in family)
            return SampleColumns(indices, [self.texts[index] for index in indices])
        names = [self.headings[index].sample for index in ranked[0]]
        if self.headings[ranked[0][0]].is_change:
            names = quantities.without_shared_control(names)
        return SampleColumns(ranked[0], names)

    def _is_series(self, family: list[int]) -> bool:
        if not self.headings[family[0]].is_plain:
            return len(family) > 1
        return sum(any(map(str.isdigit, self.texts[index])) for index in family) > 1

    def _is_another_condition(self, family: list[int], best: list[int], keys: set[str]) -> bool:
        """`RAW_2h` beside `BMDM_2h` is a cell line, where `raw_2h` beside `2h` is a quantity."""
        heading = self.headings[family[0]]
        if heading.is_mean or any(self.headings[index].key in keys for index in family):
            return False
        if heading.quantity and heading.quantity.scale not in (None, "ratio"):
            return False
        is_beside_plain = heading.is_plain or self.headings[best[0]].is_plain
        fold = 2 if heading.is_change else None
        return is_beside_plain and self._is_series(family) and not self._differ(family, best, fold)

    def _statistics_of_others(self) -> set[int]:
        """Columns such as `2h_SD`, given a `2h_mean`, or a `2h` with another kind of value."""
        with_key = defaultdict(set)
        for index, heading in self.headings.items():
            text = self.texts[index]
            with_key[heading.key].add(index)
            with_key[header_key(without(text, quantities.MEAN.search(text)))].add(index)
        return {
            index
            for index, heading in self.headings.items()
            for word in quantities.PERHAPS_STATISTIC.finditer(self.texts[index])
            for other in with_key[header_key(without(word.string, word))] - {index}
            if not heading.is_mean and self._describes(index, other)
            if not self._has_peer(index, word)
        }

    def _verdicts(self) -> set[int]:
        """Beside fold changes, what lies from 0 to 1 is a p-value, and -1, 0 or 1 is a call."""
        if not any(heading.is_change for heading in self.headings.values()):
            return set()
        values = self._values
        is_share = ~((values < 0) | (values > 1)).any(axis=0)
        is_call = (np.isin(values, (-1, 0, 1)) | np.isnan(values)).all(axis=0)
        verdicts = set(np.flatnonzero((is_share | is_call) & (np.abs(values) > 0).any(axis=0)))
        return {
            index
            for index, heading in self.headings.items()
            if index in verdicts and not heading.is_change and not heading.quantity
        }

    def _describes(self, index: int, other: int) -> bool:
        heading = self.headings[other]
        return heading.is_mean or heading.is_change or self._differ([index], [other], 2)

    def _has_peer(self, index: int, word: re.Match[str]) -> bool:
        """Whether the word labels samples, as in a `2h_B` that is like `2h_A`."""
        before, after = word.string[: word.start()], word.string[word.end() :]
        peer = re.compile(rf"{re.escape(before)}([^\W\d_]+){re.escape(after)}")
        return any(
            (match := peer.fullmatch(self.texts[other]))
            and not quantities.PERHAPS_STATISTIC.fullmatch(match[1])
            and heading.rank == self.headings[index].rank
            and not self._differ([index], [other], 2)
            for other, heading in self.headings.items()
        )

    def require_one_quantity(self, chosen: SampleColumns) -> None:
        """Ask about columns that share a word, and whose values are nothing like the others'."""
        with_word = defaultdict(set)
        for index, name in zip(chosen.indices, chosen.names, strict=True):
            for word in re.findall(r"[^\W\d_]+", name):
                with_word[word].add(index)
        for word, some in with_word.items():
            rest = sorted({*chosen.indices} - some) if 6 * len(some) >= len(chosen.indices) else []
            if min(len(some), len(rest)) > 1 and self._differ(sorted(some), rest, None):
                ours, theirs = (self.columns.headings[min(group)] for group in (some, rest))
                problem = (
                    f"the columns with {word!r}, such as {ours!r}, hold another kind of value "
                    f"than {theirs!r} does"
                )
                remedy = "Delete those that are not samples, or list the samples with --samples."
                raise self.columns.header.error(0, problem, remedy)

    def _differ(self, some: list[int], others: list[int], fold: float | None) -> bool:
        """Whether just one group has signs, or the sizes differ by more than depth could cause."""
        groups = [self._values[:, group].ravel() for group in (some, others)]
        groups = [group[np.abs(group) > 0] for group in groups]
        if min(map(len, groups)) < (1 if fold else _ROWS_LOOKED_AT / 2):
            return False
        fewest_negative, most_negative = sorted(np.mean(group < 0) for group in groups)
        small, large = sorted(np.quantile(np.abs(group), 0.9) for group in groups)
        if most_negative > 0.2:  # Changes may be of any size.
            return bool(fewest_negative == 0)
        return bool(large > small * (fold or (4 if large < 40 else 30)))

    @cached_property
    def _values(self) -> Floats:
        """Some rows, roughly: what is no plain number is missing."""
        body = self.columns.body
        rows = body[:: len(body) // _ROWS_LOOKED_AT + 1]
        cells = pc.replace_substring(rows.block(range(len(self.columns.headings))), ",", ".")
        is_number = pc.match_substring_regex(cells, r"^-?\d+(\.\d*)?([eE][+-]?\d{1,2})?$")
        numbers = pc.if_else(is_number, cells, None).cast("float64")
        return numbers.to_numpy(zero_copy_only=False).reshape(len(rows), -1)


def _names_a_time(heading: str) -> bool:
    found = likely_time(heading)
    if found is None or found.kind == "word":
        return header_key(heading).isdecimal()
    is_marked = header_key(heading).isdecimal() or re.search(REPLICATE_MARK, heading, re.IGNORECASE)
    return found.strength > Strength.NUMBER or bool(is_marked)
