"""Subjects and batches: finding those that the design only hints at."""

import re
from dataclasses import replace

from modstore.formats.expression.sample_names.words import counts_from_one
from modstore.formats.expression.sheet.headings import ORGANISMS, Role, role_of, words_of
from modstore.formats.expression.sheet.placing import PAIRED
from modstore.formats.expression.sheet.table import grouped, splits
from modstore.ingest.experiment import Experiment
from modstore.model import Design
from modstore.notices import count, examples
from modstore.statistics.layout import Layout

_BODY_PARTS = {"tissue", "organ", "part", "cell", "celltype", "region", "site"}


def with_subjects(experiment: Experiment) -> Experiment:
    """Settle who the subjects are, where that takes the values."""
    design = experiment.design
    if any(sample.subject for sample in design.samples):
        return _counted_afresh(experiment)
    if not any(sample.replicate for sample in design.samples):
        return experiment
    from modstore.statistics.blocks import subjects_among_replicates  # It imports scipy.

    layout = Layout.of(design.samples)
    subjects = subjects_among_replicates(layout, layout.take(experiment.values, design.samples))
    if subjects is None:
        return experiment
    subject_of = {
        (sample.condition, sample.replicate): subject
        for sample, subject in zip(layout.samples, subjects, strict=True)
    }
    samples = tuple(
        replace(
            sample, subject=subject_of.get((sample.condition, sample.replicate), sample.replicate)
        )
        for sample in design.samples
    )
    names = sorted(set(subjects))
    reading = (
        f"{design.reading} The replicates differ steadily from each other, so they are taken as "
        f"{count(len(names), 'subject')}: {examples(names)} (--subject none says otherwise)."
    )
    return replace(experiment, design=replace(design, samples=samples, reading=reading.strip()))


def _counted_afresh(experiment: Experiment) -> Experiment:
    """Tell mouse 1 of one treatment from mouse 1 of another, unless they are the same."""
    design = experiment.design
    layout = Layout.of(design.samples)
    if not _may_count_afresh(layout):
        return experiment
    from modstore.statistics.blocks import are_paired  # It imports scipy.

    values = layout.take(experiment.values, design.samples)
    if are_paired(layout, values, is_likely=not _are_treated_whole(design)):
        return experiment
    samples = tuple(replace(s, subject=f"{s.condition}_{s.subject}") for s in design.samples)
    reading = (
        f"{design.reading.replace(PAIRED, '')} The values do not show subjects with one number to "
        "be the same in every condition, so they are counted afresh in each."
    )
    return replace(experiment, design=replace(design, samples=samples, reading=reading))


def _may_count_afresh(layout: Layout) -> bool:
    """Whether each condition numbers its subjects from 1, and no start is shared among them."""
    conditions, subjects = [s.condition for s in layout.samples], layout.labels("subject")
    numbers = [re.search(r"(?<!\d)\d{1,9}$", subject) for subject in subjects]
    if not all(numbers) or not splits(conditions, subjects) or layout.is_at.sum(axis=0).max() > 1:
        return False
    own = grouped(conditions, (int(number[0]) for number in numbers if number))
    return all(1 in each for each in own.values()) and counts_from_one(set.union(*own.values()))


def _are_treated_whole(design: Design) -> bool:
    """An animal seldom has two treatments, though it does have two tissues."""
    varying = [name for name, cells in design.attributes.items() if len(set(cells.values())) > 1]
    if any(_BODY_PARTS.intersection(words_of(name)) for name in varying):
        return False
    subjects = [set(words_of(name)) for name in varying if role_of(name) is Role.SUBJECT]
    return any("donor" not in words and words.intersection(ORGANISMS) for words in subjects)
