"""What the page of one module shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from modstore.db.catalog import Row
from modstore.db.profiles import load_layout
from modstore.model import Profiles
from modstore.query.behaviour import Behaviour, behaviours
from modstore.query.selection import find_runs
from modstore.report.agreement import agreements, with_activity
from modstore.report.finer import Finer, finer_modules
from modstore.report.maps import EnrichedMap, gather_maps
from modstore.report.methods import run_facts
from modstore.report.options import Caps
from modstore.report.questions import Questions
from modstore.report.regulation import Regulation, gather_regulation
from modstore.report.replicates import Replicates, gather_replicates
from modstore.report.shapes import Changes, Shape
from modstore.report.terms import folded_terms

_TERMS_A_NAMESPACE = 40


@dataclass(frozen=True)
class Section(Shape):
    run: Row
    behaviour: Behaviour
    replicates: Sequence[Replicates]  # For each condition, if there are any.
    responses: list[Row]
    differences: list[Row]
    finer: list[Finer]
    terms: list[Row]
    regulators: list[Row]
    motifs: list[Row]
    maps: list[EnrichedMap]
    regulation: Sequence[Regulation]


def gather_sections(
    questions: Questions,
    dataset: Row,
    profiles: Profiles,
    modules: Sequence[Row],
    beside: Mapping[int, Row],
    caps: Caps,
) -> list[Section]:
    """`beside` has the modules that these are listed with."""
    if not modules:
        return []
    ids, changes = [module["module_id"] for module in modules], Changes(profiles)
    genes = questions.by_module("Members", "catalog/members", module_ids=ids)
    shapes = [changes.shape(module, genes[module["module_id"]]) for module in modules]
    wanted = [
        (s.module, s.genes, [s.courses[i] for i in s.strongest[: caps.conditions]]) for s in shapes
    ]
    with questions.meanwhile(lambda other: gather_regulation(other, dataset, wanted)) as found:
        sections = _without_regulation(questions, dataset, changes, shapes, beside, caps)
        return [replace(s, regulation=each) for s, each in zip(sections, found(), strict=True)]


def _without_regulation(
    questions: Questions,
    dataset: Row,
    changes: Changes,
    shapes: Sequence[Shape],
    beside: Mapping[int, Row],
    caps: Caps,
) -> list[Section]:
    catalog, modules = questions.catalog, [shape.module for shape in shapes]
    ids = [module["module_id"] for module in modules]
    limit = min(max(_TERMS_A_NAMESPACE, caps.terms), 10_000)
    terms = questions.by_module("Terms", "report/terms", module_ids=ids, limit=limit)
    regulators = questions.by_module(
        "Regulators", "catalog/top_regulators", module_ids=ids, limit=caps.regulators
    )
    symbols = (row["symbol"] for rows in regulators.values() for row in rows)
    moves, motifs = agreements(catalog, dataset, ids, symbols), {}
    if "promoters" in dataset["kinds"]:
        motifs = questions.by_module("Motifs", "catalog/motifs", module_ids=ids, limit=caps.motifs)
    responses = questions.by_module("Responses", "report/responses", module_ids=ids)
    differences = {}
    if dataset["is_tested"] and len(dataset["conditions"]) > 1:
        differences = questions.by_module("Differences", "report/differences", module_ids=ids)
    scores = questions.rows("Scores", "report/scores", module_ids=ids)
    layout = load_layout(catalog, dataset["input_id"])
    replicates = gather_replicates(layout, scores, dataset["is_tested"])
    run_ids = [module["run_id"] for module in modules]
    runs = {run["run_id"]: run_facts(dataset, run) for run in find_runs(catalog, None, run_ids)}
    does = behaviours(catalog, modules)
    finer = finer_modules(catalog, modules, beside, does)
    maps = gather_maps(questions, dataset, changes, ids, beside, caps)
    return [
        Section(
            **vars(shape),
            run=runs[shape.module["run_id"]],
            behaviour=does[key],
            # A score mirrors opposite members and ignores lags, so it would fit none of the parts.
            replicates=replicates.get(key, ()) if _is_plain(shape) else (),
            responses=responses[key],
            differences=differences.get(key, []),
            finer=finer.get(key, []),
            terms=folded_terms(terms[key]),
            regulators=with_activity(regulators[key], moves[key]),
            motifs=motifs.get(key, []),
            maps=maps.get(key, []),
            regulation=(),
        )
        for key, shape in zip(ids, shapes, strict=True)
    ]


def _is_plain(shape: Shape) -> bool:
    return not any(part.name for part in shape.parts)
