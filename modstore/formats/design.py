"""The design of an experiment, from the names of its samples."""

from collections import defaultdict
from collections.abc import Sequence

from modstore.formats.times import SampleName, in_one_unit, parse_sample_name
from modstore.model import Design, Sample
from modstore.notices import examples


def design_from_names(names: Sequence[str], ids: Sequence[str] | None = None) -> Design:
    """Read names such as `05min` or `cold_3h_rep2`. Raises ValueError if they do not say enough.

    `ids` are what to call the samples, where the names themselves repeat.
    """
    parsed = [parse_sample_name(name) for name in names]
    if unread := [name for name, found in zip(names, parsed, strict=True) if found is None]:
        raise ValueError(f"no single time can be read from the column name {examples(unread)}")
    found = list(filter(None, parsed))
    if _look_numbered(found):
        raise ValueError(f"the numbers in {examples(names)} could be times or replicates")
    times, unit = in_one_unit([sample.time for sample in found])
    samples = zip((sample.condition for sample in found), times, ids or names, strict=True)
    return Design(tuple(Sample(*sample) for sample in samples), unit)


def _look_numbered(samples: Sequence[SampleName]) -> bool:
    """Whether names count 1, 2, 3 after a label, as `control_1` and `sample_2` do."""
    if not all(sample.is_bare and sample.condition for sample in samples):
        return False
    numbers = defaultdict(list)
    for sample in samples:
        numbers[sample.condition].append(sample.time.number)
    return all(min(run) >= 1 and max(run) - min(run) == len(run) - 1 for run in numbers.values())
