"""Everything that a report shows, gathered from the store."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from modstore.db.catalog import Catalog, Row
from modstore.db.profiles import load_measured, load_profiles
from modstore.query.behaviour import with_behaviours
from modstore.query.history import Comparison, compare_with_earlier
from modstore.query.selection import ranked_modules
from modstore.query.story import Story, tell
from modstore.report.methods import Methods, describe_methods
from modstore.report.options import Caps
from modstore.report.overview import Overview, gather_overview
from modstore.report.quality import Quality, assess
from modstore.report.questions import Questions
from modstore.report.search import gather_search
from modstore.report.sections import Section, gather_sections

_MOST_FINER_GRAPHED = 30


@dataclass(frozen=True)
class Report:
    dataset: Row
    inputs: list[Row]
    settings: Row
    runs: Sequence[Row]
    story: Story
    overview: Overview
    modules: dict[int, Row]
    leaders: list[Row]  # The module that leads each family.
    listed: dict[int, Row]  # Those that a table may show, with what each does.
    sections: list[Section]
    quality: Quality
    overlaps: list[Row]
    condition_overlaps: list[Row]
    history: list[Comparison]
    search: str
    methods: Methods
    queries: dict[str, str]


def gather(catalog: Catalog, runs: Sequence[Row], sort: str, caps: Caps) -> Report:
    questions, run_ids = Questions(catalog), [run["run_id"] for run in runs]
    dataset = catalog.row("report/dataset", run_id=run_ids[0])
    modules = ranked_modules(catalog, runs, sort)
    questions.note("Modules", "catalog/modules", run_ids=run_ids, by_terms=sort == "terms")
    leaders = [module for module in modules if module["module_id"] == module["family_id"]]
    shown, by_id = caps.with_sections(leaders), {module["module_id"]: module for module in modules}
    listed = modules[: caps.listed] + leaders[: caps.listed + len(shown)] + shown
    searched = _ids(modules[: caps.listed] + shown)
    with (
        questions.meanwhile(lambda other: tell(other.catalog, runs, modules)) as story,
        questions.meanwhile(
            lambda other: gather_search(other.catalog, dataset, runs, searched)
        ) as search,
    ):
        measured = load_measured(catalog, dataset["input_id"])
        profiles = load_profiles(catalog, dataset["input_id"])
        inputs = questions.rows("Inputs", "report/inputs", input_id=dataset["input_id"])
        sections = gather_sections(questions, dataset, profiles, shown, by_id, caps)
        return Report(
            dataset=dataset,
            inputs=inputs,
            settings=catalog.execute("SELECT * FROM settings")[0],
            runs=runs,
            story=story(),
            overview=gather_overview(catalog, dataset, story(), profiles),
            modules=by_id,
            leaders=leaders,
            listed={module["module_id"]: module for module in with_behaviours(catalog, listed)},
            sections=sections,
            quality=assess(questions, dataset, measured, inputs, run_ids),
            overlaps=questions.rows(
                "Overlap", "report/module_overlap", module_ids=_ids(graphed(modules, shown))
            ),
            condition_overlaps=catalog.rows("report/condition_overlap", run_ids=run_ids),
            history=_history(questions, runs),
            methods=describe_methods(catalog, dataset, measured.layout, runs),
            search=search(),
            queries=questions.asked,
        )


def graphed(modules: Iterable[Row], shown: Sequence[Row]) -> list[Row]:
    """The modules of the overlap graph. Programs share no gene, so their finer modules join in."""
    ids = set(_ids(shown))
    finer = [m for m in modules if m["family_id"] in ids - {m["module_id"]} and not m["is_folded"]]
    return [*shown, *sorted(finer, key=lambda module: module["rank"])[:_MOST_FINER_GRAPHED]]


def _ids(modules: Sequence[Row]) -> list[int]:
    return [module["module_id"] for module in modules]


def _history(questions: Questions, runs: Sequence[Row]) -> list[Comparison]:
    if found := compare_with_earlier(questions.catalog, runs):
        old, new = [c.old["run_id"] for c in found], [c.new["run_id"] for c in found]
        questions.note("History", "catalog/changed_modules", old_run_ids=old, new_run_ids=new)
    return found
