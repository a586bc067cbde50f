"""What every miner takes, and how its parameters are checked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from modstore.errors import UsageError, unknown
from modstore.model import Mined, Module, Profiles
from modstore.statistics.evidence import Evidence

MAX_MODULES = 200_000
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@dataclass(frozen=True)
class Options:
    """What applies to every miner of one `mine`."""

    published: bool = False
    keep_all: bool = False
    seed: int = 0
    bootstrap: int = 0
    decoys: bool = False  # Test against decoys alone, as if there were no replicates.


def parameter(
    default: Any,
    *,
    published: Any = None,
    between: tuple[float, float] | None = None,
    choices: tuple[str, ...] | None = None,
) -> Any:
    """Declare a parameter. `published` is its value in the paper, where that is not the default."""
    rules = {"published": published, "between": between, "choices": choices}
    return field(default=default, metadata=rules)


@dataclass(frozen=True)
class Verdict:
    """How one gene stands against a module's rule: in words, and condition by condition."""

    reasons: list[str]
    conditions: Sequence[Mapping[str, object]]


@dataclass(frozen=True)
class Miner:
    """`mine` is given evidence unless nothing could be tested, or the run follows the papers."""

    mine: Callable[[Profiles, Evidence | None, Any, Options], Mined]
    explain: Callable[[Profiles, Module, int, Any], Verdict]
    parameters: type
    is_published: bool

    def configure(self, name: str, given: Mapping[str, object], published: bool) -> Any:
        """Build the miner's parameters from those given, which may be text."""
        declared = {entry.name: entry for entry in fields(self.parameters)}
        values = {
            key: entry.metadata["published"]
            for key, entry in declared.items()
            if published and entry.metadata["published"] is not None
        }
        for key, value in given.items():
            if key not in declared:
                raise unknown("parameter", f"{name}.{key}", [f"{name}.{key}" for key in declared])
            entry = declared[key]
            values[key] = _checked(f"{name}.{key}", str(value), entry.default, entry.metadata)
        return self.parameters(**values)


def _checked(label: str, text: str, default: object, rules: Mapping[str, Any]) -> object:
    if isinstance(default, bool):
        if text.lower() not in _TRUTHS:
            raise UsageError(f"{label} must be true or false, not {text!r}.")
        return _TRUTHS[text.lower()]
    if isinstance(default, str):
        if text not in rules["choices"]:
            raise unknown(label, text, rules["choices"])
        return text
    low, high = rules["between"]
    try:
        number = int(text) if isinstance(default, int) else float(text)
    except ValueError:
        number = float("nan")
    if not low <= number <= high:
        kind = "a whole number" if isinstance(default, int) else "a number"
        raise UsageError(f"{label} must be {kind} from {low:,} to {high:,}, not {text!r}.")
    return number
