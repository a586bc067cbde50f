"""Views to miners to tables: the one path by which modules enter the store."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from modstore.db.catalog import Catalog, now
from modstore.db.profiles import Measured, load_measured, load_profiles
from modstore.errors import UsageError, unknown
from modstore.miners.confirmation import NO_RESPONSE, confirmed, with_tested_conditions
from modstore.miners.contract import Options
from modstore.miners.registry import MINERS
from modstore.miners.stability import with_support
from modstore.model import Indices, LeftOut, Mask, Mined, Profiles
from modstore.notices import count
from modstore.statistics.evidence import Evidence, weigh
from modstore.version import __version__
from modstore.workflow.chosen_genes import ChosenGenes

MAX_RESAMPLES = 1000
_MODULE_COLUMNS = (
    *("kind", "pattern", "label", "time_start", "time_end", "conditions"),
    *("log_p", "log_p_adjusted", "support"),
)


@dataclass(frozen=True)
class Job:
    """One miner with its checked parameters."""

    miner: str
    parameters: Any
    options: Options
    genes: ChosenGenes | None = None

    @property
    def in_network(self) -> bool:
        return bool(getattr(self.parameters, "in_network", False))

    def record(self) -> dict[str, object]:
        """The parameters, as a run keeps them."""
        return (
            asdict(self.parameters)
            | {
                "published": self.options.published,
                "all": self.options.keep_all,
                "bootstrap": self.options.bootstrap,
            }
            | ({"decoys": True} if self.options.decoys else {})
            | ({"genes_sha256": self.genes.sha256} if self.genes else {})
        )

    def made(self, recorded: Mapping[str, object]) -> bool:
        """Whether a run with these parameters is one that this job would make."""
        wanted = {"decoys": None, "genes_sha256": None} | self.record()
        return all(recorded.get(key) == value for key, value in wanted.items())


@dataclass(frozen=True)
class Dataset:
    """What mining needs from the store, so that it can run with the store closed."""

    input_id: int
    profiles: Profiles
    measured: Measured
    is_in_network: Mask | None = None
    networks: Mapping[str, str] | None = None  # The hash of each behind `is_in_network`.
    is_chosen: Mask | None = None

    @cached_property
    def evidence(self) -> Evidence | None:
        return weigh(self.measured.layout, self.measured.values)


def plan_jobs(miners: Sequence[str], params: Mapping[str, object], options: Options) -> list[Job]:
    """Check a request before any work is done. `params` has keys such as `ccc.min_genes`."""
    if not 0 <= options.seed < 2**63:
        raise UsageError("The seed must be a whole number from 0 to 2**63 - 1.")
    if not 0 <= options.bootstrap <= MAX_RESAMPLES:
        raise UsageError(f"--bootstrap must be from 0 to {MAX_RESAMPLES:,}.")
    names = list(dict.fromkeys(miners)) or [
        name for name, miner in MINERS.items() if miner.is_published or not options.published
    ]
    given: dict[str, dict[str, object]] = {name: {} for name in names}
    for name in names:
        if name not in MINERS:
            raise unknown("miner", name, MINERS)
        if options.published and not MINERS[name].is_published:
            raise UsageError(f"{name} comes from no paper, so it cannot run with --published.")
    for label, value in params.items():
        name, _, key = label.partition(".")
        if name not in given or not key:
            raise UsageError(
                f"The parameter {label!r} must be MINER.KEY, "
                f"for a miner being run: {', '.join(names)}."
            )
        given[name][key] = value
    return [
        Job(name, MINERS[name].configure(name, given[name], options.published), options)
        for name in names
    ]


def load_dataset(catalog: Catalog, input_id: int, jobs: Sequence[Job]) -> Dataset:
    """The jobs of one request have the same choice of genes."""
    profiles = load_profiles(catalog, input_id)
    dataset = Dataset(input_id, profiles, load_measured(catalog, input_id))
    if jobs and jobs[0].genes:
        dataset = replace(dataset, is_chosen=jobs[0].genes.among(catalog, input_id, profiles.genes))
    if not any(job.in_network for job in jobs):
        return dataset
    networks = catalog.execute(
        "SELECT name, sha256 FROM inputs WHERE kind = 'network' AND is_current"
    )
    if not networks:
        raise UsageError("in_network needs a network. Add one with `modstore add network`.")
    inside = catalog.table("mining/network_genes", input_id=input_id)["gene"]
    is_in_network = np.asarray(pc.is_in(pa.array(profiles.genes), inside))
    hashes = {network["name"]: network["sha256"] for network in networks}
    return replace(dataset, is_in_network=is_in_network, networks=hashes)


def run_job(dataset: Dataset, job: Job) -> Mined:
    profiles, options = dataset.profiles, job.options
    evidence = None if options.decoys else dataset.evidence
    if evidence is not None and job.genes:
        evidence = evidence.all_changing()
    if evidence is not None and not (evidence.responds or options.published or options.keep_all):
        return Mined([], NO_RESPONSE)
    rows, outside, account = _confined(dataset, job)
    if not outside:
        return _mine(profiles, evidence, job)
    mined = Mined([], "That leaves no gene.")
    if len(rows):
        mined = _mine(profiles.only(rows), evidence and evidence.only(rows), job)
    return Mined(
        [replace(module, genes=rows[module.genes]) for module in mined.modules],
        account + mined.account,
        [*outside, *(replace(entry, genes=rows[entry.genes]) for entry in mined.left_out)],
    )


def _confined(dataset: Dataset, job: Job) -> tuple[Indices, list[LeftOut], str]:
    """The genes that a job may use, those that it may not, and that in words."""
    is_in, outside, account = np.ones(len(dataset.profiles.genes), bool), [], ""
    if job.genes and dataset.is_chosen is not None:
        is_in = dataset.is_chosen
        outside.append(LeftOut("not among the genes given by --genes", np.flatnonzero(~is_in)))
        account = (
            f"Mining is confined to {count(int(is_in.sum()), 'gene')} from {job.genes.label}. "
        )
    if job.in_network and dataset.is_in_network is not None:
        outside.append(LeftOut("not in a network", np.flatnonzero(is_in & ~dataset.is_in_network)))
        account += f"{len(outside[-1].genes):,} genes are in no network. "
        is_in = is_in & dataset.is_in_network
    return np.flatnonzero(is_in), outside, account


def _mine(profiles: Profiles, evidence: Evidence | None, job: Job) -> Mined:
    def mine(data: Profiles, tested: Evidence | None, seed: int) -> Mined:
        given, options = None if job.options.published else tested, replace(job.options, seed=seed)
        mined = MINERS[job.miner].mine(data, given, job.parameters, options)
        if given is None:
            return mined
        if not MINERS[job.miner].is_published:  # In the papers, the conditions define a module.
            mined = with_tested_conditions(mined, given)
        return confirmed(mined, given, options.keep_all)

    mined = mine(profiles, evidence, job.options.seed)
    if job.options.bootstrap and mined.modules:
        return with_support(mined, profiles, evidence, mine, job.options)
    return mined


def store_job(catalog: Catalog, dataset: Dataset, job: Job, mined: Mined) -> int:
    """Store a miner's result as a new run, and return its id."""
    params = job.record()
    if job.in_network:
        params["networks"] = dataset.networks
    return store_run(catalog, dataset, job.miner, params, job.options.seed, mined)


def store_run(
    catalog: Catalog,
    dataset: Dataset,
    miner: str,
    params: Mapping[str, object],
    seed: int,
    mined: Mined,
) -> int:
    (run_id,) = catalog.new_ids("run")
    catalog.execute(
        "INSERT INTO _base.runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(run_id, dataset.input_id, miner, json.dumps(params), seed),
        *(
            __version__,
            now(),
            mined.account,
            list(MINERS).index(miner) if miner in MINERS else None,
        ),
    )
    names = pa.array(dataset.profiles.genes)
    if mined.modules:
        _store_modules(catalog, run_id, mined, names)
    if left_out := [entry for entry in mined.left_out if len(entry.genes)]:
        offsets = np.cumsum([0] + [len(entry.genes) for entry in left_out])
        genes = names.take(np.concatenate([entry.genes for entry in left_out]))
        columns = {
            "condition": [entry.condition for entry in left_out],
            "reason": [entry.reason for entry in left_out],
            "genes": pa.LargeListArray.from_arrays(offsets, genes),
        }
        catalog.insert("left_out", columns, input_id=dataset.input_id, run_id=run_id)
    return run_id


def _store_modules(catalog: Catalog, run_id: int, mined: Mined, names: pa.Array) -> None:
    modules = mined.modules
    ids = np.array(catalog.new_ids("module", len(modules)))
    sizes = [len(module.genes) for module in modules]
    columns = {name: [getattr(module, name) for module in modules] for name in _MODULE_COLUMNS}
    ranks = np.arange(len(modules)) + 1
    catalog.insert(
        "modules", columns | {"module_id": ids, "rank": ranks, "n_genes": sizes}, run_id=run_id
    )

    def by_member(name: str, default: float = np.nan) -> pa.Array:
        parts = [getattr(module, name) for module in modules]
        filled = [
            np.full(n, default) if part is None else part
            for part, n in zip(parts, sizes, strict=True)
        ]
        return pa.array(np.concatenate(filled), from_pandas=True)

    members = {
        "module_id": np.repeat(ids, sizes),
        "gene": names.take(np.concatenate([module.genes for module in modules])),
        "score": by_member("scores"),
        "support": by_member("gene_support"),
        "sign": by_member("signs", 1),
        "lag": by_member("lags", 0),
    }
    catalog.insert("members", members)
