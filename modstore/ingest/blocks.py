"""Subjects and batches: finding those that the design only hints at."""

from dataclasses import replace

from modstore.ingest.experiment import Experiment
from modstore.notices import count, examples
from modstore.statistics.layout import Layout


def with_subjects(experiment: Experiment) -> Experiment:
    """Make subjects of the replicate labels, where the values show that they are."""
    design = experiment.design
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
