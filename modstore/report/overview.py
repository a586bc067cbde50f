"""What the figure on page one shows: the genes of each program, and those in none."""

from collections.abc import Sequence
from dataclasses import dataclass

from modstore.db.catalog import Catalog
from modstore.model import Course, Profiles
from modstore.query.story import Story
from modstore.report.questions import Questions
from modstore.report.shapes import Changes, Shape


@dataclass(frozen=True)
class Overview:
    shapes: list[Shape]
    unplaced: Sequence[Course]  # The changes of the responding genes that are in no program.


def gather_overview(catalog: Catalog, story: Story, profiles: Profiles) -> Overview:
    ids, changes = [module["module_id"] for module in story.leaders], Changes(profiles)
    genes = Questions(catalog).by_module("Members", "catalog/members", module_ids=ids)
    unplaced = []
    if story.has_programs:
        unplaced = catalog.rows("report/unplaced", run_id=story.leaders[0]["run_id"])
    shapes = [changes.shape(module, genes[module["module_id"]]) for module in story.leaders]
    return Overview(shapes, changes.of(unplaced) if unplaced else ())
