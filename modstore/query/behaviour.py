"""What a module does and how conditions differ in it, in words that claim only what was tested."""

from collections.abc import Sequence
from dataclasses import dataclass

from modstore.db.catalog import Catalog, Row
from modstore.notices import count, p_value_text, span_text

NO_COMPARISON = "The design allows no comparison of the conditions."
NOT_COMPARED = "The conditions were not compared, since nothing could be tested against replicates."
UNCOMPARED = "not compared"
_LESSER = 0.5  # A response of less than this share of another is clearly the lesser.
_MOST_TOLD = 3  # Conditions, or pairs of them, that get a sentence each.
_MOST_NAMED, _MOST_LISTED = 3, 8  # More conditions are counted: in a table, and in a sentence.


@dataclass(frozen=True)
class Behaviour:
    """Where there are tests, everything here but `n_pairs` holds only what is significant."""

    dataset: Row
    responses: list[Row]  # The largest first, but the module's own conditions before any other.
    changes: list[float]  # The largest in each condition in which it changes.
    rising: list[str]
    falling: list[str]
    n_pairs: int  # The pairs of conditions that were compared.
    differences: list[Row]  # The largest first.
    differing: list[tuple[str, str, float]]  # Every pair that differs, and from when.

    @property
    def main(self) -> Row:
        return self.responses[0] if self.responses else {}

    @property
    def trend(self) -> str:
        """Such as "up from 2 h"."""
        if not self.main:
            return "no clear change"
        return f"{self.main['direction']} from {self.at(self.main['onset'])}"

    @property
    def changes_in(self) -> str:
        """The conditions in which it was shown to change; "" if there is one, or no test."""
        if len(self.dataset["conditions"]) == 1 or not self.dataset["is_tested"]:
            return ""
        ways = {"up": self.rising, "down": self.falling}
        order = sorted(ways, key=lambda way: way != self.main.get("direction"))
        return "; ".join(f"{way} in {self._named(ways[way])}" for way in order if ways[way])

    @property
    def differs(self) -> str:
        """What the comparisons found, in a few words; "" if there is one condition."""
        if len(self.dataset["conditions"]) == 1:
            return ""
        if not self.differing:
            return "none shown" if self.n_pairs else UNCOMPARED
        control = self.dataset["control"]
        pairs = [pair for pair in self.differing if pair[1] == control] or self.differing
        first = self.at(min(time for *_, time in pairs))
        if len(self.differing) == 1:
            return f"{' > '.join(_higher_first(self.differences[0]))} from {first}"
        if pairs[0][1] == control:
            return f"{self._named([pair[0] for pair in pairs])} vs {control}, from {first}"
        return f"{len(self.differing)} of {self.n_pairs} pairs, from {first}"

    @property
    def mainly_in(self) -> str | None:
        """The one condition with a large response, if it was shown to differ from every other."""
        name = self.main.get("condition")
        n_unlike = sum(name in pair[:2] for pair in self.differing)
        n_large = sum(change / self.main["change"] >= _LESSER for change in self.changes)
        is_apart = 0 < n_unlike == len(self.dataset["conditions"]) - 1
        return name if is_apart and n_large == 1 else None

    @property
    def columns(self) -> Row:
        return {key: self.main.get(key) for key in ("direction", "change", "onset", "peak")} | {
            "mainly_in": self.mainly_in,
            "changes_in": self.changes_in or None,
            "differs": self.differs or None,
        }

    @property
    def sentences(self) -> list[str]:
        if len(self.dataset["conditions"]) == 1:
            return [f"It {self._course(self.main)}." if self.main else "It shows no clear change."]
        if not self.dataset["is_tested"]:
            told = [f"In {r['condition']} it {self._course(r)}." for r in self.responses[:1]]
            return [*told, NOT_COMPARED]
        return self._responses_told() + self._differences_told()

    def at(self, time: float) -> str:
        return time_text(time, self.dataset["time_unit"])

    def _named(self, conditions: Sequence[str], most: int = _MOST_NAMED) -> str:
        if len(conditions) <= most:
            return ", ".join(conditions)
        is_all = len(conditions) == len(self.dataset["conditions"])
        return f"{'all ' if is_all else ''}{len(conditions)} conditions"

    def _course(self, response: Row) -> str:
        return (
            f"goes {response['direction']} from {self.at(response['onset'])}, to a log2 change of "
            f"{response['change']:+.2f} at {self.at(response['peak'])}{_with_p(response)}"
        )

    def _responses_told(self) -> list[str]:
        told = [f"In {each['condition']} it {self._course(each)}." for each in self.responses]
        named = {each["condition"] for each in self.responses}
        for way, conditions in (("up", self.rising), ("down", self.falling)):
            if others := [name for name in conditions if name not in named]:
                told.append(f"It also goes {way} in {self._named(others, _MOST_LISTED)}.")
        changing = {*self.rising, *self.falling}
        if quiet := [name for name in self.dataset["conditions"] if name not in changing]:
            told.append(f"Little or no change was shown in {self._named(quiet, _MOST_LISTED)}.")
        return told

    def _differences_told(self) -> list[str]:
        if not self.n_pairs:
            return [NO_COMPARISON]
        if not self.differing:
            return ["No difference between the conditions was shown."]
        control = self.dataset["control"]
        chosen = [each for each in self.differences if each["versus"] == control]
        told = [
            f"It runs higher in {' than in '.join(_higher_first(each))} from "
            f"{self.at(each['first_time'])}, by up to {abs(each['difference']):.2f}{_with_p(each)}."
            for each in chosen or self.differences[:2]
        ]
        if self.n_pairs > len(told):
            pairs = count(self.n_pairs, "pair")
            told.append(f"Of {pairs} of conditions, it differs in {len(self.differing)}.")
        return told


def behaviours(catalog: Catalog, modules: Sequence[Row]) -> dict[int, Behaviour]:
    """By module id. The modules may be of several data sets."""
    run_of = {module["module_id"]: module["run_id"] for module in modules}
    datasets: dict[int, Row] = {}
    for version in catalog.rows("catalog/runs_by_version", run_ids=list(set(run_of.values()))):
        dataset = catalog.row("report/dataset", run_id=version["run_ids"][0])
        datasets |= dict.fromkeys(version["run_ids"], dataset)
    found = {}
    for row in catalog.rows("catalog/behaviours", module_ids=list(run_of), limit=_MOST_TOLD):
        key = row.pop("module_id")
        found[key] = Behaviour(datasets[run_of[key]], **row)
    return found


def with_behaviours(catalog: Catalog, modules: Sequence[Row]) -> list[Row]:
    found = behaviours(catalog, modules)
    return [module | found[module["module_id"]].columns for module in modules]


def time_text(time: float, unit: str | None) -> str:
    return span_text(time, time, unit) if unit else f"time {time:g}"


def _higher_first(difference: Row) -> tuple[str, str]:
    pair = difference["condition"], difference["versus"]
    return pair if difference["difference"] > 0 else (pair[1], pair[0])


def _with_p(row: Row) -> str:
    log10_p = row["log10_p_adjusted"]
    return "" if log10_p is None else f" (adjusted p {p_value_text(log10_p)})"
