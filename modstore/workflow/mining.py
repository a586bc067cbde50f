"""Mining a data set, alone or straight after adding it."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from modstore.db.catalog import Catalog, Row
from modstore.db.publish import writing
from modstore.derive.gene_tests import store_tests
from modstore.derive.matches import require_shared_genes
from modstore.derive.opening import reading
from modstore.derive.refresh import refresh
from modstore.ingest.inputs import Input, store_input, stored_id
from modstore.limits import sharing_cores
from modstore.miners.confirmation import NO_RESPONSE
from modstore.miners.contract import Options
from modstore.model import Mined
from modstore.notices import inform, notify, with_notices_held
from modstore.query.selection import find_dataset
from modstore.workflow.adding import Read, describe_inputs, read_new
from modstore.workflow.chosen_genes import ChosenGenes
from modstore.workflow.renaming import follow_rename
from modstore.workflow.runs import Dataset, Job, load_dataset, plan_jobs, run_job, store_job
from modstore.workflow.scanning import network_input

Results = Sequence[tuple[Job, Mined]]


def request_jobs(
    miners: Sequence[str] = (),
    published: bool = False,
    keep_all: bool = False,
    seed: int = 0,
    bootstrap: int = 0,
    params: Mapping[str, object] | None = None,
    decoys: bool = False,
    genes: object = None,
) -> list[Job]:
    jobs = plan_jobs(miners, params or {}, Options(published, keep_all, seed, bootstrap, decoys))
    chosen = None if genes is None else ChosenGenes.read(genes)
    return [replace(job, genes=chosen) for job in jobs]


def mine(path: Path, name: str | None, jobs: Sequence[Job]) -> list[int]:
    """Mine a data set, with the store closed meanwhile, and return the new runs' ids."""
    with reading(path) as catalog:
        found = find_dataset(catalog, name)
        require_shared_genes(catalog, found)
        dataset = load_dataset(catalog, found["input_id"], jobs)
    results = [(job, run_job(dataset, job)) for job in jobs]
    with writing(path) as catalog:
        return store_runs(catalog, dataset, results)


def add_and_mine(
    path: Path,
    expression: Input,
    references: Sequence[Input],
    jobs: Sequence[Job],
    scan: bool,
    once_mined: Callable[[], object],
) -> tuple[list[Row], list[int]]:
    """The references are stored in a second thread, while this one mines.

    `once_mined` is called when little but SQL is left to do.
    """
    items = [expression, *references]
    new = read_new(path, items)
    with sharing_cores(), writing(path) as catalog, ThreadPoolExecutor(1) as pool:
        for item, content in new:
            follow_rename(catalog, item)
            store_input(catalog, item, content)
        found = find_dataset(catalog, expression.name)
        prepare = partial(with_notices_held, partial(_prepare, catalog, found, items, new, scan))
        if any(job.in_network or job.genes for job in jobs):  # These wait for the references.
            (prepared := pool.submit(prepare)).result()
            dataset = load_dataset(catalog, found["input_id"], jobs)
        else:
            dataset = load_dataset(catalog, found["input_id"], jobs)
            _store_tests(catalog, dataset)
            prepared = pool.submit(prepare)
        results = []
        for job in jobs:
            if prepared.done():
                prepared.result()  # A reference that cannot be used should not wait for the rest.
            results.append((job, run_job(dataset, job)))
        once_mined()
        return prepared.result()(), store_runs(catalog, dataset, results)


def _prepare(
    catalog: Catalog, dataset: Row, items: Sequence[Input], new: Read, scan: bool
) -> list[Row]:
    """Derive what the references need, and describe the inputs."""
    if scan:
        items = [*items, network := network_input(catalog)]
        if stored_id(catalog, network) is None:
            new = [*new, (network, content := network.read())]
            store_input(catalog, network, content)
    refresh(catalog)
    require_shared_genes(catalog, dataset)
    return describe_inputs(catalog, items, new)


def _store_tests(catalog: Catalog, dataset: Dataset) -> None:
    """The miners' evidence serves, so that the genes need not be tested again."""
    if not catalog.column("SELECT 1 FROM _base.tested WHERE input_id = ?", dataset.input_id):
        store_tests(catalog, dataset.input_id, dataset.profiles.genes, dataset.evidence)


def annotate_runs(catalog: Catalog, dataset: Dataset) -> None:
    _store_tests(catalog, dataset)
    catalog.run("prepare/families", input_id=dataset.input_id)
    refresh(catalog)


def store_runs(catalog: Catalog, dataset: Dataset, results: Results) -> list[int]:
    """Store and annotate one run for each result, and return their ids."""
    run_ids = [store_job(catalog, dataset, job, mined) for job, mined in results]
    annotate_runs(catalog, dataset)
    if not any(mined.modules for _, mined in results):  # Otherwise the summary says it.
        (tested,) = catalog.execute("FROM _base.tested WHERE input_id = ?", dataset.input_id)
        notify(tested["evidence"])
    if {mined.account for _, mined in results} == {NO_RESPONSE}:
        notify(NO_RESPONSE)
        return run_ids
    for run_id, (job, mined) in zip(run_ids, results, strict=True):
        if mined.modules:
            inform(f"Run {run_id}, {job.miner}: {mined.account}")
        else:
            notify(f"Run {run_id}, {job.miner}, found no module. {mined.account}")
    return run_ids
