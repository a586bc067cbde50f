"""What the figure on page one shows: the genes of each program, and those in none."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from modstore.db.catalog import Catalog, Row
from modstore.model import Course, Profiles
from modstore.query.story import Story
from modstore.report.agreement import agreements
from modstore.report.questions import Questions
from modstore.report.shapes import Changes, Shape


@dataclass(frozen=True)
class Overview:
    shapes: list[Shape]
    unplaced: Sequence[Course]  # The changes of the responding genes that are in no program.
    regulators: dict[int, list[tuple[str, Row | None]]]  # Each one's name and activity, by module.


def gather_overview(catalog: Catalog, dataset: Row, story: Story, profiles: Profiles) -> Overview:
    ids, changes = [module["module_id"] for module in story.leaders], Changes(profiles)
    genes = Questions(catalog).by_module("Members", "catalog/members", module_ids=ids)
    unplaced = []
    if story.has_programs:
        unplaced = catalog.rows("report/unplaced", run_id=story.leaders[0]["run_id"])
    shapes = [changes.shape(module, genes[module["module_id"]]) for module in story.leaders]
    regulators = _regulators(catalog, dataset, story.leaders)
    return Overview(shapes, changes.of(unplaced) if unplaced else (), regulators)


def _regulators(
    catalog: Catalog, dataset: Row, modules: Sequence[Row]
) -> dict[int, list[tuple[str, Row | None]]]:
    names = {m["module_id"]: m["regulators"].split(", ") for m in modules if m["regulators"]}
    found = agreements(catalog, dataset, list(names), chain(*names.values()))
    return {
        key: [(name, next((r for r in found[key] if r["symbol"] == name), None)) for name in own]
        for key, own in names.items()
    }
