"""What the replicates demand of every miner's modules."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from math import log

import numpy as np

from modstore.model import SIGNIFICANT, Floats, Mined, Module
from modstore.notices import count
from modstore.statistics.evidence import Evidence
from modstore.statistics.responses import differences, responses
from modstore.statistics.set_scores import set_scores, weakest_log_p
from modstore.statistics.tails import log_adjusted

# A response of less than this share of the largest counts as none.
_PRESENT_SHARE = 0.25
NO_RESPONSE = (
    "The experiment shows no response, so nothing was mined. More replicates would help. So may "
    "naming subjects or batches with --subject and --batch, or leaving out a bad sample with "
    "--drop. --decoys mines it regardless, and then cannot tell a response from shared noise."
)


def confirmed(mined: Mined, evidence: Evidence, keep_all: bool) -> Mined:
    """Keep the modules whose mean changes even without any one sample, subject or batch.

    A module that its miner gave no p-value takes the weakest of these.
    """
    if not mined.modules:
        return mined
    log_p = _weakest(mined.modules, evidence)
    modules = [
        replace(module, log_p=own, log_p_adjusted=adjusted) if module.log_p is None else module
        for module, own, adjusted in zip(mined.modules, log_p, log_adjusted(log_p), strict=True)
        if keep_all or adjusted <= log(SIGNIFICANT)
    ]
    account = mined.account
    if n_dropped := len(mined.modules) - len(modules):
        account += (
            f" That is before dropping {count(n_dropped, 'module')} whose change does not hold "
            "against the replicates, or rests on one sample, subject or batch."
        )
    return replace(mined, modules=modules, account=account)


def with_tested_conditions(mined: Mined, evidence: Evidence) -> Mined:
    """Give each module every condition but those in which the tests show it to be absent."""
    if not mined.modules:
        return mined
    fit = evidence.model.fit(_scores(mined.modules, evidence), moderated=False)
    own, between = responses(fit, is_tested=True), differences(fit)
    names, layout = [name for (name,) in own.subjects], evidence.model.layout
    modules, onsets = [], []
    for row, module in enumerate(mined.modules):
        sizes = np.nan_to_num(np.abs(own.largest[row]))
        is_absent = np.isnan(own.onset[row]) | (sizes < _PRESENT_SHARE * sizes.max())
        pairs = (
            compress(between.subjects, ~np.isnan(between.onset[row])) if between.subjects else ()
        )
        differing, strongest = {frozenset(pair) for pair in pairs}, names[sizes.argmax()]
        kept = [
            name
            for name, absent in zip(names, is_absent, strict=True)
            if not (absent and frozenset((name, strongest)) in differing)
        ]
        times = np.concatenate([layout.times[layout.courses[name]] for name in kept])
        span = {"time_start": times.min(), "time_end": times.max()}
        modules.append(replace(module, conditions=tuple(kept), **span))
        onsets.append(np.nan_to_num(own.onset[row, sizes.argmax()], nan=np.inf))
    if modules[0].kind == "program":  # They are ranked by onset, which the tests may put later.
        modules = [modules[row] for row in np.argsort(onsets, kind="stable")]
    return replace(mined, modules=modules)


def _scores(modules: Sequence[Module], evidence: Evidence) -> Floats:
    signs = [np.ones(len(m.genes)) if m.signs is None else m.signs for m in modules]
    genes, sizes = np.concatenate([m.genes for m in modules]), np.array(list(map(len, signs)))
    return set_scores(evidence.values, genes, sizes, np.concatenate(signs))


def _weakest(modules: Sequence[Module], evidence: Evidence) -> Floats:
    model, scores = evidence.model, _scores(modules, evidence)
    log_p = np.empty(len(modules))
    for conditions in {module.conditions for module in modules}:
        rows = [row for row, module in enumerate(modules) if module.conditions == conditions]
        log_p[rows] = weakest_log_p(model, scores[rows], model.time_effect(conditions))
    return log_p
