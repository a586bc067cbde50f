"""Keeps modules compared: with those of the run before, and with those of other data sets."""

from modstore.db.catalog import Catalog
from modstore.notices import progress

_MIN_JACCARD = 0.25
# Large modules overlap by chance where two studies have few genes in common. A module is tried
# against thousands of themes, so the limit is strict, at the cost of some themes on small panels.
_MAX_P = 1e-6
_BEST_OF_A_RUN = 100
_AT_ONCE = 500


def compare_modules(catalog: Catalog) -> None:
    _forget_if_names_changed(catalog)
    if catalog.row("prepare/history")["n_pairs"]:
        catalog.run("prepare/compare")
    for study in catalog.rows("prepare/uncovered"):
        catalog.run("prepare/coverage", **study, **catalog.row("prepare/gene_numbers", **study))
    unplaced = [row["module_id"] for row in catalog.rows("prepare/unplaced", best=_BEST_OF_A_RUN)]
    for start in progress(range(0, len(unplaced), _AT_ONCE), "Comparing studies"):
        _place(catalog, unplaced[start : start + _AT_ONCE])


def _forget_if_names_changed(catalog: Catalog) -> None:
    counters = {row["name"]: row["last_id"] for row in catalog.execute("FROM _base.counters")}
    if counters["compared"] != counters["resolution"]:
        catalog.execute("DELETE FROM _base.history")
        catalog.execute("DELETE FROM _base.placings")
        catalog.execute("DELETE FROM _base.coverage")
        catalog.new_ids("compared", counters["resolution"] - counters["compared"])


def _place(catalog: Catalog, module_ids: list[int]) -> None:
    """In order, each module joins the theme that it is most like, or else starts one."""
    places = {key: (key, 1.0) for key in module_ids}
    for link in catalog.rows(
        "prepare/theme_links", module_ids=module_ids, min_jaccard=_MIN_JACCARD, max_p=_MAX_P
    ):
        key, other = link["module_id"], link["other_id"]
        if places[key][0] == key and (link["is_theme"] or places[other][0] == other):
            places[key] = (other, link["overlap"])
    theme_ids, jaccards = map(list, zip(*places.values(), strict=True))
    catalog.run("prepare/place", module_ids=module_ids, theme_ids=theme_ids, jaccards=jaccards)
