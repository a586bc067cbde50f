"""What the changes of a data set count from: its first times, zero, or a control arm."""

from dataclasses import dataclass

from modstore.errors import UsageError, unknown
from modstore.ingest.experiment import Experiment
from modstore.model import FIRST, ZERO
from modstore.notices import examples, notify

Times = dict[str, set[float]]


@dataclass(frozen=True)
class Reference:
    name: str  # FIRST, ZERO or a condition.
    from_zero: frozenset[str]  # The conditions whose values are changes already.
    reading: str = ""


def choose_reference(experiment: Experiment, given: str | None) -> Reference:
    times: Times = {}
    for sample in experiment.design.samples:
        times.setdefault(sample.condition, set()).add(sample.time)
    if given in (FIRST, ZERO):
        return Reference(given, frozenset(times if given == ZERO else ()))
    late = frozenset(name for name in times if min(times[name]) > 0)
    from_zero = late if experiment.is_ratio else frozenset()
    if given is not None:
        _check_control(given, times)
        return Reference(given, from_zero)
    if from_zero:
        reading = (
            "The values are log ratios, so where there is no time 0 they are taken as changes "
            "already (--reference first says otherwise)."
        )
        return Reference(ZERO, from_zero, reading)
    return Reference(FIRST, from_zero)


def _check_control(control: str, times: Times) -> None:
    if control not in times:
        raise unknown("reference", control, [FIRST, ZERO, *times])
    others = [(name, time) for name in times if name != control for time in sorted(times[name])]
    unmatched = [(name, time) for name, time in others if time not in times[control]]
    if len(unmatched) == len(others):
        raise UsageError(f"No other condition shares a time with the reference {control!r}.")
    if unmatched:
        places = examples(f"{name} at {time:g}" for name, time in unmatched)
        notify(f"{control!r} lacks some times, so there is no fold change for {places}.")
