"""What a reader must know about the samples and batches, in sentences."""

import shlex

import numpy as np

from modstore.ingest.experiment import Experiment
from modstore.ingest.screening import BY_HAND, EMPTY
from modstore.model import Floats, Sample
from modstore.notices import count, examples
from modstore.statistics.layout import Layout

_MOST_NAMED = 5


def sample_notes(experiment: Experiment, layout: Layout) -> list[str]:
    notes = _exclusions(experiment.design.samples)
    if layout.is_at.sum(axis=1).max() > 1 or layout.blocks().size:
        notes += _swaps(layout, layout.take(experiment.values, experiment.design.samples))
    if len(set(layout.labels("batch")) - {""}) > 1:
        notes += _confounding(layout.relabelled("subject"))
    return notes


def _exclusions(samples: tuple[Sample, ...]) -> list[str]:
    reasons = {sample.name: sample.excluded for sample in samples if sample.excluded}
    found = [name for name in reasons if reasons[name] != BY_HAND]
    notes = [
        f"Sample {name} is excluded: {reasons[name]}."
        + ("" if reasons[name] == EMPTY else f" --keep {shlex.quote(name)} brings it back.")
        for name in found[:_MOST_NAMED]
    ]
    if rest := found[_MOST_NAMED:]:
        notes.append(f"Also excluded, for reasons in the view samples: {examples(rest, 50)}.")
    if dropped := [name for name in reasons if reasons[name] == BY_HAND]:
        notes.append(f"--drop excludes {count(len(dropped), 'sample')}: {examples(dropped, 50)}.")
    return notes


def _swaps(layout: Layout, values: Floats) -> list[str]:
    from modstore.statistics.linear_model import LinearModel  # It imports scipy.
    from modstore.statistics.samples import misplaced, mistaken_subjects

    def place(sample: Sample) -> str:
        where = f"{sample.condition} at " if len(layout.courses) > 1 else ""
        return f"{where}time {sample.time:g}"

    samples, model = layout.samples, LinearModel(layout)
    doubts = [
        f"{samples[each.sample].name} is labelled {place(samples[each.sample])} but looks like "
        f"{place(samples[each.like])}"
        for each in misplaced(model, values)
    ]
    doubts += [
        f"{samples[each.sample].name} is labelled subject {samples[each.sample].subject} but looks "
        f"like {samples[each.like].subject}"
        for each in mistaken_subjects(model, values)
    ]
    if not doubts:
        return []
    more = f"; and {len(doubts) - _MOST_NAMED} more" if len(doubts) > _MOST_NAMED else ""
    return [
        f"Check for swapped labels: {'; '.join(doubts[:_MOST_NAMED])}{more}. "
        "Such a sample is kept unless --drop names it."
    ]


def _confounding(layout: Layout) -> list[str]:
    from modstore.statistics.linear_model import LinearModel

    if not layout.is_block("batch"):
        return [
            "The batches are confounded with time: they cannot be told from it, since each holds "
            "one time. Any change over time may come from the batches."
        ]
    model, firsts = LinearModel(layout), [points[0] for points in layout.courses.values()]
    starts = np.array([layout.courses[condition][0] for condition, _ in layout.points])
    over_time = model.is_between_blocks(model.weights(layout.contrasts(starts)))
    across = model.is_between_blocks(model.weights(layout.contrasts(np.zeros_like(starts))))
    notes = []
    if over_time.any():
        times = ", ".join(f"{time:g}" for time in np.unique(layout.times[over_time]))
        notes.append(
            f"The batches are confounded with time: a change at time {times} cannot be told from "
            "a difference between batches. So only changes within a batch are tested, though "
            "the figures show both. --batch none tests both."
        )
    if across[firsts].any():
        notes.append(
            "The batches are confounded with the conditions: a gap between conditions cannot be "
            "told from one between batches. Only differences in their changes over time are tested."
        )
    return notes
