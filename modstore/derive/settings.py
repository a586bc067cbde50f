"""The settings under which a store's modules are annotated."""

from collections.abc import Sequence

from modstore.db.catalog import Catalog
from modstore.errors import UsageError, unknown
from modstore.notices import examples, notify

TESTS = ("hypergeometric", "ease")
CORRECTIONS = ("bh", "bonferroni")
MAX_STEPS = 100_000
MAX_DIFFUSION = 100


def change_settings(
    catalog: Catalog,
    *,
    test: str | None,
    correction: str | None,
    exclude_evidence: Sequence[str] | None,
    diffusion: float | None,
    steps: int | None,
) -> None:
    """Change the settings that are given, and keep the others."""
    if test not in (None, *TESTS):
        raise unknown("test", str(test), TESTS)
    if correction not in (None, *CORRECTIONS):
        raise unknown("correction", str(correction), CORRECTIONS)
    codes = None if exclude_evidence is None else _evidence_codes(catalog, exclude_evidence)
    new = catalog.row(
        "change_settings",
        test=test,
        correction=correction,
        excluded_evidence=codes,
        diffusion=diffusion,
        steps=steps,
    )
    if not 1 <= new["steps"] <= MAX_STEPS:
        raise UsageError(f"Steps must be from 1 to {MAX_STEPS:,}.")
    if not 0 < new["diffusion"] <= min(new["steps"], MAX_DIFFUSION):
        raise UsageError(
            f"Diffusion must be above 0, and at most {MAX_DIFFUSION} and the number of steps."
        )


def _evidence_codes(catalog: Catalog, given: Sequence[str]) -> list[str]:
    codes = {code.strip().upper() for code in given} - {""}
    used = catalog.column("SELECT DISTINCT evidence FROM _base.given_annotations")
    if absent := sorted(codes - set(used)):
        notify(f"No annotation in the store has the evidence code {examples(absent)}.")
    return sorted(codes)
