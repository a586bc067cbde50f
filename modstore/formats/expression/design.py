"""The design of an experiment, from the names of its samples."""

from collections import defaultdict
from collections.abc import Sequence

from modstore.formats.expression.times import SampleName, in_one_unit, parse_sample_name
from modstore.model import Design, Sample
from modstore.notices import examples


def design_from_names(names: Sequence[str], ids: Sequence[str] | None = None) -> Design:
    """Read names such as `05min` or `cold_3h_rep2`. Raises ValueError if they do not say enough.

    `ids` are what to call the samples, where the names themselves repeat.
    """
    parsed = [parse_sample_name(name) for name in names]
    if unread := [name for name, found in zip(names, parsed, strict=True) if found is None]:
        raise ValueError(f"no single time can be read from the sample name {examples(unread)}")
    found = list(filter(None, parsed))
    if _look_numbered(found):
        raise ValueError(f"the numbers in {examples(names)} could be times, replicates or ids")
    times, unit = in_one_unit([sample.time for sample in found])
    samples = zip((sample.condition for sample in found), times, ids or names, strict=True)
    return Design(tuple(Sample(*sample) for sample in samples), unit)


def _look_numbered(samples: Sequence[SampleName]) -> bool:
    """Whether bare numbers after a label could be ids or counters: `ALL_9692`, `control_1`.

    They are times if one is 0, or if several labels have the same ones and those do not just count.
    """
    if not all(sample.is_bare and sample.condition for sample in samples):
        return False
    numbers = defaultdict(set)
    for sample in samples:
        numbers[sample.condition].add(sample.time.number)
    runs = list(numbers.values())
    is_shared = len(runs) > 1 and len(set.intersection(*runs)) > 1
    does_count = all(max(run) - min(run) == len(run) - 1 for run in runs)
    return min(map(min, runs)) > 0 and (does_count or not is_shared)
