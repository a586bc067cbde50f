"""Reading an expression file into what the store keeps of it."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from modstore.formats.expression.options import DesignOptions
from modstore.formats.expression.reader import read_expression
from modstore.formats.files import InputFile
from modstore.ingest.blocks import with_subjects
from modstore.ingest.experiment import Experiment, build_experiment
from modstore.ingest.expression_rows import expression_tables
from modstore.ingest.inputs import Content
from modstore.ingest.reference import choose_reference
from modstore.ingest.sample_notes import sample_notes
from modstore.ingest.screening import Screening
from modstore.notices import count, inform, notify, once_successful, span_text
from modstore.statistics.layout import Layout


@dataclass(frozen=True)
class ExpressionOptions:
    design: DesignOptions
    scale: str | None
    reference: str | None
    screening: Screening

    def record(self) -> dict[str, object]:
        """The options that were given, as the store keeps them."""
        given = {
            "samples_sha256": self.design.sheet and self.design.sheet.sha256,
            "time": self.design.time,
            "condition": self.design.conditions,
            "subject": self.design.subject,
            "batch": self.design.batch,
            "scale": self.scale,
            "reference": self.reference,
            "drop": self.screening.drop,
            "keep": self.screening.keep,
        }
        return {key: value for key, value in given.items() if value}


@once_successful()
def expression_content(file: InputFile, name: str, options: ExpressionOptions) -> Content:
    measurements = read_expression(file, options.design, options.scale)
    inform(f"{file.label} is read as {measurements.layout}.")
    experiment = build_experiment(file, measurements, name, options.scale, options.screening)
    experiment = with_subjects(experiment)
    design = options.screening.without_outliers(experiment.design, experiment.values)
    experiment = replace(experiment, design=design)
    reference = choose_reference(experiment, options.reference)
    layout = Layout.of(design.samples, reference.control, reference.from_zero)
    notes = sample_notes(experiment, layout) + experiment.notes
    reading = f"{experiment.design.reading} {reference.reading}".strip()
    inform(reading)
    for note in notes:
        notify(note)
    dataset = {
        "n_genes": len(experiment.genes),
        "scale": experiment.scale,
        "scale_is_guess": options.scale is None,
        "time_unit": experiment.design.time_unit,
        "reference": reference.name,
        "reading": reading,
        "reference_is_guess": options.reference is None,
        "notes": notes,
    }
    return Content(expression_tables(experiment, layout, dataset), _describe(experiment))


def _describe(experiment: Experiment) -> str:
    samples = experiment.design.samples
    points = Counter((sample.condition, sample.time) for sample in samples)
    conditions, times = map(set, zip(*points, strict=True))
    n_samples = len({sample.name for sample in samples})
    parts = [
        f"{count(len(experiment.genes), 'gene')} in {count(n_samples, 'sample')}: "
        f"{count(len(conditions), 'condition')}, {count(len(times), 'time')} "
        f"from {span_text(min(times), max(times), experiment.design.time_unit)}"
    ]
    if (most := max(points.values())) > 1:
        parts[0] += f", up to {most} replicates"
    if (n_subjects := len({sample.subject for sample in samples} - {""})) > 1:
        parts[0] += f", {n_subjects:,} subjects"
    if (n_batches := len({sample.batch for sample in samples} - {""})) > 1:
        parts[0] += f", {n_batches:,} batches"
    if n_excluded := len({sample.name for sample in samples if sample.excluded}):
        parts.append(f"{count(n_excluded, 'sample')} excluded")
    if n_missing := int(np.isnan(experiment.values).sum()):
        parts.append(f"{count(n_missing, 'value')} missing")
    parts += [
        f"{count(len(genes), 'gene')} left out ({reason})"
        for reason, genes in experiment.left_out.items()
    ]
    return "; ".join([*parts, f"values are {experiment.scale_note}"])
