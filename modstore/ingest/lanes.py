"""Columns that are lanes of one library, merged so that they do not pass for replicates."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from modstore.formats.expression.measurements import Measurements, numbered
from modstore.formats.expression.sheet.table import by_sample
from modstore.model import Design, Floats, Sample
from modstore.notices import count, examples, notify
from modstore.statistics.means import mean_present


def merge_lanes(read: Measurements, scale: str) -> Measurements:
    """Make one column of each library, under its name. Counts add up; other values are averaged."""
    library_of = {sample.name: sample.library for sample in read.design.samples}
    places = defaultdict(list)
    for place, name in enumerate(read.samples):
        library = library_of.get(name)
        places[library or name, bool(library)].append(place)
    if len(places) == len(read.samples):
        return read
    names = numbered([name for name, _ in places])
    values = np.empty((len(read.genes), len(names)))
    lanes = {}
    for column, (name, own) in enumerate(zip(names, places.values(), strict=True)):
        values[:, column] = _merged(read.values[:, own], scale)
        lanes[name] = [read.samples[place] for place in own]
    merged = [name for name in names if len(lanes[name]) > 1]
    notify(
        f"{'Added up' if scale == 'counts' else 'Averaged'} the lanes of "
        f"{count(len(merged), 'sample')}: {merged[0]!r} is {examples(lanes[merged[0]], 4)}."
    )
    return replace(read, samples=names, values=values, design=_merged_design(read.design, lanes))


def _merged(lanes: Floats, scale: str) -> Floats:
    if scale == "counts":  # A sum that lacks a lane would look like a fall, so it stays missing.
        return np.asarray(lanes.sum(axis=1))
    return mean_present(lanes, axis=1)


def _merged_design(design: Design, lanes: dict[str, list[str]]) -> Design:
    name_of = {lane: name for name, own in lanes.items() for lane in own}

    def merged(cells: Mapping[str, str]) -> dict[str, str]:
        return by_sample(name_of.values(), (cells.get(lane, "") for lane in name_of))

    subjects = merged({sample.name: sample.subject for sample in design.samples})
    batches = merged({sample.name: sample.batch for sample in design.samples})
    replicates = merged({sample.name: sample.replicate for sample in design.samples})
    samples = []
    for sample in design.samples:
        name = name_of[sample.name]
        labels = subjects[name], batches[name], replicates[name]
        samples.append(Sample(sample.condition, sample.time, name, *labels, sample.library))
    attributes = {heading: merged(cells) for heading, cells in design.attributes.items()}
    return replace(design, samples=tuple(dict.fromkeys(samples)), attributes=attributes)
