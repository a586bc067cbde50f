"""The demo's inputs: planted programs, each with a process and a regulator of its own."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from modstore.output import replacing

_N_GENES = 2000
_N_REGULATORS = 24
_N_OTHER_TERMS = 40
_MINUTES = (0, 10, 20, 40, 60, 90, 120)
_STRESSES = ("cold", "drought", "heat", "salt")
_CONDITIONS = ("control", *_STRESSES)
_SUBJECTS = (1, 2, 3)
_SAMPLES = tuple(product(_CONDITIONS, _MINUTES, _SUBJECTS))
_SPOILED = ("salt", 40, 2)
_ROOT = "DEMO:0000001"


@dataclass(frozen=True)
class Planted:
    """`sign` is that of its regulator's edges."""

    process: str
    genes: range
    profiles: dict[str, tuple[float, ...]]
    sign: int = 1


_ARREST, _PULSE = (0, -2.3, -2.2, -2.1, -0.9, -0.1, 0), (0, 0.2, 2.6, 2.4, 0.8, 0, -0.1)
_WAVE, _LATE = (0, 0, 0.1, 2.2, 0.2, 2.0, 0.1), (0, 0, -0.1, 0.1, 2.6, 1.2, 0.1)
_DEPLETION = (0, 0, 0, 0, -0.1, -1.1, -2.2)
PROGRAMS = (
    Planted("heat response", range(100, 190), {"heat": _PULSE}),
    Planted("growth arrest", range(200, 350), dict.fromkeys(_STRESSES, _ARREST), sign=-1),
    Planted("water balance", range(400, 490), {"drought": _LATE, "salt": _PULSE}),
    Planted("membrane repair", range(500, 580), dict.fromkeys(("cold", "heat"), _WAVE)),
    Planted("nutrient uptake", range(600, 670), dict.fromkeys(_CONDITIONS, _DEPLETION), sign=-1),
)
# Added to the growth arrest of some of its genes: too little to make a program of its own.
_REBOUND = (0, 0, 0, 0, 0, 0, 2.0)
FINER_PART = Planted("ribosome assembly", range(305, 350), {"cold": _REBOUND})
PLANTED = (*PROGRAMS, FINER_PART)


def gene_id(index: int) -> str:
    return f"DG{index:04d}"


def symbol(index: int) -> str:
    """The first genes are the regulators; regulator n drives planted module n."""
    return f"TF{index + 1}" if index < _N_REGULATORS else f"SYN{index}"


def write_demo_inputs(folder: Path) -> dict[str, Any]:
    """Write the files, and return them as the arguments of `Store.run`."""
    random = np.random.default_rng(1)
    files = {
        "file": ("synthetic_demo.tsv", _expression(random)),
        "samples": ("synthetic_samples.tsv", _sample_sheet()),
        "network": ("synthetic_network.tsv", _network(random)),
        "ontology": ("synthetic_ontology.obo", _ontology()),
        "annotations": ("synthetic_annotations.gaf", _annotations(random)),
    }
    for name, lines in files.values():
        with replacing(folder / name) as draft:
            draft.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return {argument: folder / name for argument, (name, _) in files.items()}


def _sample_name(condition: str, time: int, subject: int) -> str:
    return f"{condition}_{time}min_rep{subject}"


def _sample_sheet() -> Iterator[str]:
    yield "sample\tcondition\ttime\tsubject"
    for condition, time, subject in _SAMPLES:
        yield f"{_sample_name(condition, time, subject)}\t{condition}\t{time} min\tS{subject}"


def _expression(random: np.random.Generator) -> Iterator[str]:
    """Every subject gives a sample of each condition at each time, and has levels of its own."""
    courses = {condition: np.zeros((_N_GENES, len(_MINUTES))) for condition in _CONDITIONS}
    for module in PLANTED:
        gains = random.uniform(0.7, 1.3, len(module.genes))
        for condition, profile in module.profiles.items():
            courses[condition][module.genes] += np.outer(gains, profile)
    means = np.hstack(list(courses.values())) + random.normal(8, 1.5, (_N_GENES, 1))
    levels = random.normal(0, 0.3, (_N_GENES, 1, len(_SUBJECTS)))
    values = (means[:, :, np.newaxis] + levels).reshape(_N_GENES, len(_SAMPLES))
    values += random.normal(0, 0.3, values.shape)
    values[:, _SAMPLES.index(_SPOILED)] += random.normal(0, 2, _N_GENES)
    yield "\t".join(["gene", *(_sample_name(*sample) for sample in _SAMPLES)])
    for index, row in enumerate(values):
        yield "\t".join([gene_id(index), *(f"{value:.3f}" for value in row)])


def _network(random: np.random.Generator) -> Iterator[str]:
    yield "regulator\ttarget\tsign"
    for regulator in range(_N_REGULATORS):
        chance = np.full(_N_GENES, random.uniform(0.02, 0.1))
        chance[:_N_REGULATORS] = 0.12
        signs = random.choice((1, -1), _N_GENES, p=(0.8, 0.2))
        if regulator < len(PLANTED):
            module = PLANTED[regulator]
            chance[module.genes], signs[module.genes] = 0.7, module.sign
        for target in np.flatnonzero(random.random(_N_GENES) < chance).tolist():
            yield f"{symbol(regulator)}\t{gene_id(target)}\t{signs[target]}"


def _term(number: int) -> str:
    return f"DEMO:{number + 2:07d}"


def _ontology() -> Iterator[str]:
    yield "format-version: 1.2\ndata-version: synthetic\ndefault-namespace: biological_process"
    yield f"\n[Term]\nid: {_ROOT}\nname: synthetic process"
    names = [module.process for module in PLANTED]
    names += [f"process {number + 1}" for number in range(_N_OTHER_TERMS)]
    for number, name in enumerate(names):
        parent = _term(number // 2) if number >= 2 * len(PLANTED) else _ROOT
        yield f"\n[Term]\nid: {_term(number)}\nname: synthetic {name}\nis_a: {parent}"


def _annotations(random: np.random.Generator) -> Iterator[str]:
    yield "!gaf-version: 2.2"
    for index in range(_N_GENES):
        numbers = list(len(PLANTED) + random.choice(_N_OTHER_TERMS, 2, replace=False))
        for number, module in enumerate(PLANTED):
            if random.random() < (0.7 if index in module.genes else 0.01):
                numbers.append(number)
        for number in numbers:
            gene = f"DEMO\t{gene_id(index)}\t{symbol(index)}"
            claim = f"involved_in\t{_term(number)}\tDEMO:0\tIDA\t\tP"
            yield f"{gene}\t{claim}\t\t\tgene\ttaxon:1\t20270101\tDEMO\t\t"
