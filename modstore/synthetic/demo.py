"""The demo's inputs: planted modules, each with a process and a regulator of its own."""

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
_ROOT = "DEMO:0000001"


@dataclass(frozen=True)
class Planted:
    process: str
    genes: range
    profiles: dict[str, tuple[float, ...]]


_CONDITIONS = ("cold", "drought", "heat", "salt")
_PULSE, _ARREST = (0, 2.6, 2.4, 1.0, -0.3, -0.4, -0.3), (0, -1.9, -2.2, -2.1, -0.9, 0.4, 0.5)
_LATE, _CYCLE = (0, 0, -0.1, 0.1, 1.3, 2.5, 2.6), (0, 1.6, -1.2, 1.5, -1.4, 1.2, -1.0)
PLANTED = (
    Planted("heat response", range(100, 190), {"heat": _PULSE}),
    Planted("growth arrest", range(200, 350), dict.fromkeys(_CONDITIONS, _ARREST)),
    Planted("water balance", range(400, 490), {"drought": _LATE, "salt": _PULSE}),
    Planted("membrane repair", range(460, 540), dict.fromkeys(("cold", "heat"), _CYCLE)),
)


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
        "network": ("synthetic_network.tsv", _network(random)),
        "ontology": ("synthetic_ontology.obo", _ontology()),
        "annotations": ("synthetic_annotations.gaf", _annotations(random)),
    }
    for name, lines in files.values():
        with replacing(folder / name) as draft:
            draft.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return {argument: folder / name for argument, (name, _) in files.items()}


def _expression(random: np.random.Generator) -> Iterator[str]:
    """Two replicates of each condition at each time."""
    courses = {condition: np.zeros((_N_GENES, len(_MINUTES))) for condition in _CONDITIONS}
    for module in PLANTED:
        gains = random.uniform(0.7, 1.3, len(module.genes))
        for condition, profile in module.profiles.items():
            courses[condition][module.genes] += np.outer(gains, profile)
    values = np.hstack(list(courses.values())).repeat(2, axis=1)
    values += random.normal(8, 1.5, (_N_GENES, 1)) + random.normal(0, 0.3, values.shape)
    samples = product(_CONDITIONS, _MINUTES, (1, 2))
    yield "\t".join(["gene", *(f"{name}_{time}min_rep{number}" for name, time, number in samples)])
    for index, row in enumerate(values):
        yield "\t".join([gene_id(index), *(f"{value:.3f}" for value in row)])


def _network(random: np.random.Generator) -> Iterator[str]:
    yield "regulator\ttarget"
    for regulator in range(_N_REGULATORS):
        chance = np.full(_N_GENES, random.uniform(0.02, 0.1))
        chance[:_N_REGULATORS] = 0.12
        if regulator < len(PLANTED):
            chance[PLANTED[regulator].genes] = 0.7
        for target in np.flatnonzero(random.random(_N_GENES) < chance).tolist():
            yield f"{symbol(regulator)}\t{gene_id(target)}"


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
            if random.random() < (0.6 if index in module.genes else 0.01):
                numbers.append(number)
        for number in numbers:
            gene = f"DEMO\t{gene_id(index)}\t{symbol(index)}"
            claim = f"involved_in\t{_term(number)}\tDEMO:0\tIDA\t\tP"
            yield f"{gene}\t{claim}\t\t\tgene\ttaxon:1\t20270101\tDEMO\t\t"
