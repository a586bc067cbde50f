"""Where a regulator stands for a module, and the paths that carry its score."""

from itertools import groupby
from operator import itemgetter

from modstore.db.catalog import Catalog, Row
from modstore.notices import count, p_value_text

PATH_COLUMNS = ("network", "path", "n_edges", "targets", "score", "share")


def regulation(catalog: Catalog, gene: Row, module: Row, limit: int) -> tuple[list[str], list[Row]]:
    """What each network says, and its best paths. A last row has the rest, so the shares add up."""
    keys = {"module_id": module["module_id"], "gene_id": gene["gene_id"]}
    ranked = catalog.execute(
        "SELECT * FROM regulators WHERE module_id = ? AND regulator = ?", *keys.values()
    )
    direct = {row["network"]: row for row in ranked}
    reasons, paths = {}, []
    for network in catalog.column(
        "SELECT DISTINCT network FROM regulations WHERE regulator = ? ORDER BY 1", gene["gene_id"]
    ):
        reasons[network] = f"It is a regulator in {network}, but no path leads to the module."
    for network, rows in groupby(catalog.rows("explain/paths", **keys), itemgetter("network")):
        found = list(rows)
        reasons[network] = _standing(network, direct.get(network), found[0]["tfrank_rank"])
        paths += _best_paths(found, limit)
    return list(reasons.values()), paths


def _standing(network: str, direct: Row | None, tfrank_rank: int) -> str:
    by_walk = f"Among all regulators, direct or not, TFRank ranks it {tfrank_rank}."
    if direct is None:
        return f"In {network} it has no direct target in the module. {by_walk}"
    return (
        f"In {network} it ranks {direct['rank']}: it regulates {direct['hits']:,} of the module's "
        f"{count(direct['module_size'], 'gene')}, against {direct['n_targets']:,} of "
        f"{direct['background_size']:,} in the background "
        f"(adjusted p {p_value_text(direct['log10_p_adjusted'])}). {by_walk}"
    )


def _best_paths(paths: list[Row], limit: int) -> list[Row]:
    best = [path for path in paths[:limit] if path["path"]]
    if not (rest := paths[len(best) :]):
        return best
    sums = {key: sum(path[key] for path in rest) for key in ("score", "share")}
    return [*best, rest[0] | sums | {"path": [], "n_edges": None, "targets": []}]
