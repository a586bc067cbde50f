"""The finer modules of a program, and what each adds to it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from modstore.db.catalog import Catalog, Row
from modstore.query.behaviour import Behaviour, behaviours

# A change this many times its program's is worth a mention; any tight core is a little stronger.
_STRONGER = 1.5


@dataclass(frozen=True)
class Finer:
    module: Row
    behaviour: Behaviour
    adds: list[str]


def finer_modules(
    catalog: Catalog,
    leaders: Sequence[Row],
    beside: Mapping[int, Row],
    does: Mapping[int, Behaviour],
) -> dict[int, list[Finer]]:
    """By the id of the program, those that are not folded away."""
    ids = {leader["module_id"] for leader in leaders}
    parts = [
        module
        for key, module in beside.items()
        if module["family_id"] in ids and key != module["family_id"] and not module["is_folded"]
    ]
    own, found = behaviours(catalog, parts), defaultdict(list)
    for part in parts:
        key, behaviour = part["family_id"], own[part["module_id"]]
        adds = _names(part, beside[key]) + _timing(behaviour, does[key])
        found[key].append(Finer(part, behaviour, adds))
    for each in found.values():
        each.sort(key=lambda finer: not finer.adds)
    return found


def _names(part: Row, program: Row) -> list[str]:
    functions = [name for name in part["functions"] if name not in program["functions"]]
    own, known = ((module["regulators"] or "").split(", ") for module in (part, program))
    regulators = [name for name in own if name and name not in known]
    return functions[:2] + ([f"targets of {', '.join(regulators)}"] if regulators else [])


def _timing(part: Behaviour, program: Behaviour) -> list[str]:
    own, whole = part.main, program.main
    if not own or not whole:
        return []
    if own["condition"] != whole["condition"]:
        return [f"its largest change is in {own['condition']}"]
    if own["direction"] != whole["direction"]:
        return [f"its largest change is {own['direction']}, at {part.at(own['peak'])}"]
    found = [
        f"{'an earlier' if own[name] < whole[name] else 'a later'} {name} ({part.at(own[name])})"
        for name in ("onset", "peak")
        if own[name] != whole[name]
    ]
    if (ratio := own["change"] / whole["change"]) >= _STRONGER:
        found.append(f"{ratio:.1f} times the log2 change")
    return found
