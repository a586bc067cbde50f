"""What happened in an experiment, in sentences that the report, terminal and server share."""

import json
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from modstore.db.catalog import Catalog, Row
from modstore.notices import count
from modstore.query.behaviour import NO_COMPARISON, NOT_COMPARED, Behaviour, behaviours, time_text
from modstore.query.timeline import Activity, Timeline, switching_order, timelines

_MOST_LEADING = 12  # Families that stand in for programs where there are none.
_MOST_NAMED = 4  # In one sentence. With more, no one reads to its end.
_MOST_PAIRS = 4
_MOST_SWITCHED = {"regulator": 6, "term": 3}

Told = Sequence[tuple[Row, Behaviour]]


@dataclass(frozen=True)
class Story:
    """`leaders` are the programs in order, or else the modules that lead the best families."""

    paragraphs: list[str]
    notes: list[str]  # Samples and batches that need attention.
    leaders: list[Row]
    timelines: list[Timeline]

    def __str__(self) -> str:
        return "\n".join([*self.paragraphs, *self.notes])

    @property
    def has_programs(self) -> bool:
        return any(module["kind"] == "program" for module in self.leaders)


def tell(catalog: Catalog, runs: Sequence[Row], modules: Sequence[Row]) -> Story:
    """`modules` are those of `runs`, as `ranked_modules` gives them."""
    dataset = catalog.row("report/dataset", run_id=runs[0]["run_id"])
    leaders = _leaders(modules)
    found = behaviours(catalog, leaders)
    told = [(module, found[module["module_id"]]) for module in leaders]
    if leaders and noun(leaders[0]) == "program":
        told.sort(key=_timing)  # Their ranks come from onsets that were not tested.
    opening, switches = [_evidence(dataset, runs)], timelines(catalog, dataset)
    if leaders:
        paragraphs = [
            [*opening, _grouping(dataset, runs, modules, leaders), *_untested_runs(dataset, runs)],
            [_movement(told, "up")],
            [_movement(told, "down")],
            _comparison(dataset, told),
            [_switched(dataset, each) for each in switches],
        ]
    else:
        paragraphs = [opening, _why_empty(runs)]
    texts = [" ".join(filter(None, sentences)) for sentences in paragraphs]
    rows = [module | behaviour.columns for module, behaviour in told]
    return Story([text for text in texts if text], dataset["notes"], rows, switches)


def used_tests(dataset: Row, run: Row) -> bool:
    """Whether a run's miner worked from the tests against the replicates."""
    given = json.loads(run["params"])
    is_mined = "published" in given and run["created_at"] >= dataset["tested_since"]
    return is_mined and dataset["is_tested"] and not (given["published"] or given.get("decoys"))


def noun(module: Row) -> str:
    return "program" if module["kind"] == "program" else "module"


def listed(items: Sequence[str], separator: str = ", ") -> str:
    if len(items) < 3 and separator == ", ":
        return " and ".join(items)
    return separator.join([*items[:-1], f"and {items[-1]}"]) if len(items) > 1 else items[0]


def _leaders(modules: Sequence[Row]) -> list[Row]:
    leaders = [module for module in modules if module["module_id"] == module["family_id"]]
    programs = [module for module in leaders if module["kind"] == "program"]
    first_run = min((module["run_id"] for module in programs), default=None)
    ordered = sorted((m for m in programs if m["run_id"] == first_run), key=lambda m: m["rank"])
    return ordered or leaders[:_MOST_LEADING]


def _evidence(dataset: Row, runs: Sequence[Row]) -> str:
    """Where there is no test, the stored words go on to decoys, which only default runs use."""
    text, given = dataset["evidence"] or "", [json.loads(run["params"]) for run in runs]
    is_filtered = any(not (each.get("published", True) or each["all"]) for each in given)
    return (
        text if dataset["is_tested"] or is_filtered else "".join(text.partition(". ")[:2]).strip()
    )


def _grouping(
    dataset: Row, runs: Sequence[Row], modules: Sequence[Row], leaders: Sequence[Row]
) -> str:
    if noun(leaders[0]) == "program":
        (run,) = (run for run in runs if run["run_id"] == leaders[0]["run_id"])
        if not used_tests(dataset, run) or "genes_sha256" in json.loads(run["params"]):
            return str(run["account"])  # Only it can say how many genes took part.
        n_genes = sum(module["n_genes"] for module in leaders)
        return f"In all, {count(n_genes, 'gene')} fall into {count(len(leaders), 'program')}."
    n_families = len({module["family_id"] for module in modules})
    text = f"There {'is' if len(modules) == 1 else 'are'} {count(len(modules), 'module')}"
    if n_families < len(modules):
        text += f", in {n_families:,} {'family' if n_families == 1 else 'families'} of like modules"
    if len(leaders) < len(modules):
        text += f"; the leading {len(leaders)} {'is' if len(leaders) == 1 else 'are'} told here"
    return text + "."


def _untested_runs(dataset: Row, runs: Sequence[Row]) -> list[str]:
    names = list(dict.fromkeys(run["miner"] for run in runs if not used_tests(dataset, run)))
    if dataset["is_tested"] and names:
        return [f"The modules from {listed(names)} were chosen without these tests."]
    return []


def _why_empty(runs: Sequence[Row]) -> list[str]:
    miners = defaultdict(list)
    for run in runs:
        miners[run["account"]].append(run["miner"])
    if len(miners) == 1:
        return ["No module was found.", *miners]
    return ["No module was found.", *(f"{listed(by)}: {text}" for text, by in miners.items())]


def _movement(told: Told, direction: str) -> str:
    moving = [(module, each) for module, each in told if each.main.get("direction") == direction]
    if not moving:
        return ""
    best = sorted(sorted(moving, key=_interest)[:_MOST_NAMED], key=_timing)
    if any(module["function"] for module, _ in best):
        best = [pair for pair in best if pair[0]["function"]]
    places = {each.mainly_in for _, each in best}
    place = places.pop() if len(places) == 1 else None
    n_functions = 4 if len(best) < 3 else 1
    phases = [
        f"from {onset}, {listed([_named(*pair, n_functions, not place) for pair in pairs])}"
        for onset, pairs in groupby(best, lambda pair: pair[1].at(pair[1].main["onset"]))
    ]
    subject = f"{count(len(moving), noun(moving[0][0]))} {'goes' if len(moving) == 1 else 'go'}"
    among = ". Among them" if len(best) < len(moving) else ""
    where = f", mainly in {place}" if place else ""
    return f"{subject} {direction}{among}{where}: {'; '.join(phases)}."


def _interest(pair: tuple[Row, Behaviour]) -> tuple[bool, float, int]:
    """Large changes with many terms have the most to say, unless they are the control arm's."""
    module, behaviour = pair
    is_of_control = behaviour.main["condition"] == behaviour.dataset["control"]
    weight = math.log1p(module["n_terms"]) * abs(behaviour.main["change"])
    return is_of_control and bool(behaviour.mainly_in), -weight, -module["n_genes"]


def _timing(pair: tuple[Row, Behaviour]) -> tuple[float, int]:
    return pair[1].main.get("onset", math.inf), pair[0]["family_rank"]


def _named(module: Row, behaviour: Behaviour, n_functions: int, with_place: bool) -> str:
    place = f", mainly in {behaviour.mainly_in}" if with_place and behaviour.mainly_in else ""
    name = f"{noun(module)} {module['module_id']}"
    if not module["function"]:
        return f"{name} ({count(module['n_genes'], 'gene')}{place})"
    others = module["functions"][1:n_functions]
    also = f", also {listed(others)}" if others else ""
    return f"{module['function']} ({name}{place}{also})"


def _switched(dataset: Row, timeline: Timeline) -> str:
    """What peaks in the control arm is named only if there is nothing else."""
    control, is_regulator = dataset["control"], timeline.kind == "regulator"
    treated = [each for each in timeline.leaders if each.condition != control]
    best = (treated or timeline.leaders)[: _MOST_SWITCHED[timeline.kind]]
    if not best:
        return ""
    places = {each.condition for each in best}

    def when(each: Activity) -> str:
        place = f" in {each.condition}" if len(places) > 1 else ""
        return f"{each.direction}{place} from {time_text(each.onset, dataset['time_unit'])}"

    def named(group: list[Activity]) -> str:
        unsigned = [each.name for each in group if is_regulator and not each.is_signed]
        names = [each.name for each in group if each.is_signed or not is_regulator]
        return listed([*names, f"the targets of {listed(unsigned)}"] if unsigned else names)

    phases = [
        f"{named(list(group))} {text}"
        for text, group in groupby(sorted(best, key=switching_order), when)
    ]
    subject = "Leading regulators" if is_regulator else "Leading pathways"
    if len(places) == 1 < len(dataset["conditions"]):
        subject += f" in {best[0].condition}"
    if control and treated:
        subject += f", against {control}"
    return f"{subject}{'' if dataset['is_tested'] else ' (not tested)'}: {'; '.join(phases)}."


def _comparison(dataset: Row, told: Told) -> list[str]:
    if len(dataset["conditions"]) == 1:
        return []
    sentences = []
    if not all(each.mainly_in for _, each in told) and len(dataset["conditions"]) > 2:
        sentences.append("Each is timed by its largest change in any condition.")
    if control := dataset["control"]:
        guess = ", going by its name" if dataset["reference_is_guess"] else ""
        sentences.append(f"The control arm is {control}{guess}.")
    if not any(each.n_pairs for _, each in told):
        return [*sentences, NO_COMPARISON if dataset["is_tested"] else NOT_COMPARED]
    return [*sentences, *_differences(dataset, told)]


def _differences(dataset: Row, told: Told) -> list[str]:
    word, control = noun(told[0][0]), dataset["control"]
    pairs: dict[tuple[str, str], dict[int, float]] = defaultdict(dict)
    for module, behaviour in told:
        for condition, versus, time in behaviour.differing:
            pairs[condition, versus][module["module_id"]] = time
    if not pairs:
        return [f"No {word} was shown to differ between the conditions."]
    wanted = [pair for pair in pairs if pair[1] == control] or list(pairs)
    chosen = sorted(wanted, key=lambda pair: (-len(pairs[pair]), pair))[:_MOST_PAIRS]
    sentences = [_contrasts(dataset, {pair: pairs[pair] for pair in chosen}, told)]
    if n_more := len(pairs) - len(chosen):
        sentences.append(f"There are differences in {count(n_more, 'more pair')} of conditions.")
    if alike := [str(m["module_id"]) for m, each in told if each.n_pairs and not each.differing]:
        plural = "s" if len(alike) > 1 else ""
        sentences.append(f"No difference was shown in {word}{plural} {listed(alike)}.")
    return sentences


def _contrasts(dataset: Row, pairs: dict[tuple[str, str], dict[int, float]], told: Told) -> str:
    """`pairs` has, for some pairs of conditions, the time from which each module differs."""
    total = count(len(told), noun(told[0][0]))
    firsts = [time_text(min(times.values()), dataset["time_unit"]) for times in pairs.values()]
    if len(pairs) == 1:
        ((pair, times),) = pairs.items()
        share = f"all {total}" if len(times) == len(told) > 2 else f"{len(times)} of {total}"
        when = "the first from" if len(set(times.values())) > 1 else "from"
        return f"The course differs between {listed(pair)} in {share}, {when} {firsts[0]}."
    is_against_control = all(versus == dataset["control"] for _, versus in pairs)
    clauses = [
        (pair[0] if is_against_control else " and ".join(pair))
        + f" ({len(times)} of {total}, from {first})"
        for (pair, times), first in zip(pairs.items(), firsts, strict=True)
    ]
    if is_against_control:
        return f"The course differs from it in {listed(clauses)}."
    return f"The course differs between {listed(clauses, '; ')}."
