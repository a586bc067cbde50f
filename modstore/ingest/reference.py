"""What the changes of a data set count from: its first times, zero, or a control arm."""

import re
from dataclasses import dataclass

from modstore.errors import UsageError, unknown
from modstore.ingest.controls import CONTROL, name_parts
from modstore.ingest.experiment import Experiment
from modstore.model import FIRST, ZERO
from modstore.notices import examples, notify

Times = dict[str, set[float]]

_WILD_TYPE = re.compile(r"wild[ _.-]?type")
# Not `non-responder`, which is an outcome and no control.
_NOT_DONE = re.compile(r"(?<![^\W_])(non|not)[ _.-]?[a-z]+ed(?![^\W_])")


@dataclass(frozen=True)
class Reference:
    name: str  # FIRST, ZERO or a condition.
    from_zero: tuple[str, ...]  # The conditions whose values are changes already.
    reading: str = ""

    @property
    def control(self) -> str | None:
        return None if self.name in (FIRST, ZERO) else self.name


def choose_reference(experiment: Experiment, given: str | None) -> Reference:
    times: Times = {}
    for sample in experiment.design.samples:
        if not sample.excluded:
            times.setdefault(sample.condition, set()).add(sample.time)
    if given in (FIRST, ZERO):
        return Reference(given, tuple(times) if given == ZERO else ())
    from_zero = tuple(name for name in times if experiment.is_ratio and min(times[name]) > 0)
    if (control := given or _control_by_name(times)) is not None:
        _check_control(control, times)
        reading = f"The other conditions are compared with the control arm {control!r}"
        remark = "." if given else ", going by its name (--reference says otherwise)."
        return Reference(control, from_zero, reading + remark)
    if from_zero:
        reading = (
            "The values are log ratios, so where there is no time 0 they are taken as changes "
            "already (--reference first says otherwise)."
        )
        return Reference(ZERO, from_zero, reading)
    return Reference(FIRST, from_zero)


def _control_by_name(times: Times) -> str | None:
    """The one condition that is named as a control in all that sets it apart from the others.

    It must have been followed over most of their times.
    """
    parts = {
        name: name_parts(_NOT_DONE.sub("none", _WILD_TYPE.sub("wt", name.casefold())))
        for name in times
    }
    common = set.intersection(*parts.values())
    named = [name for name in times if _are_neutral(parts[name] - common)]
    if len(named) != 1 or len(times[control := named[0]]) < 2:
        return None
    later = [time for name in times if name != control for time in times[name]]
    return control if 2 * sum(time in times[control] for time in later) > len(later) else None


def _are_neutral(parts: set[str]) -> bool:
    return bool(parts) and all(part == "wt" or CONTROL.fullmatch(part) for part in parts)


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
