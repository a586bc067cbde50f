"""`Store`, the Python API. It delegates, and imports each layer only when it is needed."""

from __future__ import annotations

import builtins
import inspect
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from modstore.db.catalog import Row, plain, user_step
from modstore.derive.opening import reading
from modstore.errors import UsageError, unknown
from modstore.output import write_files
from modstore.query.behaviour import behaviours, with_behaviours
from modstore.query.selection import (
    as_ids,
    check_sort,
    find_dataset,
    find_module,
    find_runs,
    ranked_modules,
)
from modstore.query.story import Story, tell
from modstore.results import Difference, ModuleDetails, Outcome
from modstore.workflow.user_objects import user_writing

if TYPE_CHECKING:
    import pandas as pd

    from modstore.fetch import Fetched
    from modstore.query.explain import Explanation
    from modstore.query.lists import Lists
    from modstore.report.figures.figure import Figure
    from modstore.schedule.outcome import Synced

File = str | os.PathLike[str]
Source = object  # A path, a DataFrame, AnnData or a networkx graph; for references, also a list.

_CONFIG = "modstore.toml"
LISTS = ("inputs", "datasets", "runs", "modules")
MODULE_COLUMNS = (
    *("module_id", "run_id", "dataset", "miner", "kind", "rank", "pattern", "label", "conditions"),
    *("time_start", "time_end", "time_unit", "n_genes", "p_value", "p_adjusted"),
    *("log10_p_adjusted", "support", "n_terms", "function", "functions", "is_unannotated"),
    *("regulators", "family_id", "family_rank", "is_folded", "relatives"),
)
_LISTED_COLUMNS = (*MODULE_COLUMNS, "direction", "change", "onset", "peak", "changes_in", "differs")


class Store:
    """A catalog in one DuckDB file. It holds no connection, so each call sees the latest state."""

    def __init__(self, path: File | None = None) -> None:
        self.path = Path(path or os.environ.get("MODSTORE_STORE") or "modstore.duckdb").absolute()
        self._named_path = self.path if path else None

    def __repr__(self) -> str:
        return f"Store({str(self.path)!r})"

    def add(
        self,
        kind: str,
        file: Source,
        *,
        name: str | None = None,
        dry_run: bool = False,
        **options: Any,
    ) -> pd.DataFrame:
        """Add expression, a reference or another tool's modules; return how it matched.

        Expression takes the options `samples`, `time`, `condition`, `subject`, `batch`, `drop`,
        `keep`, `scale` and `reference`, modules `dataset`, promoters `gff` and `upstream`, and any
        table `worksheet` and `decimal`.
        """
        from modstore.ingest.readers import expression_input, reference_input
        from modstore.workflow.adding import add

        if kind == "modules":
            from modstore.workflow.importing import add_modules

            return _frame(
                add_modules(self.path, file, name, dry_run, **_known(add_modules, options))
            )
        if kind == "expression":
            item = expression_input(file, name, **_known(expression_input, options))
        else:
            item = reference_input(kind, file, name, **_known(reference_input, options))
        return _frame(add(self.path, [item], dry_run))

    def scan(self, *, name: str | None = None, p_value: float | None = None) -> pd.DataFrame:
        """Store a network with an edge wherever a known motif matches a promoter."""
        from modstore.workflow.scanning import scan

        return _frame(scan(self.path, name, p_value))

    def mine(
        self,
        dataset: str | None = None,
        *,
        miners: str | Sequence[str] = (),
        published: bool = False,
        keep_all: bool = False,
        seed: int = 0,
        bootstrap: int = 0,
        decoys: bool = False,
        genes: Source = None,
        params: Mapping[str, object] | None = None,
        sort: str = "rank",
    ) -> pd.DataFrame:
        """Make one run for each miner, annotate it, and return the modules, best first.

        `genes` confines the miners to those in a file, a DataFrame or a list.
        """
        from modstore.workflow.mining import mine, request_jobs

        jobs = request_jobs(
            _several(miners), published, keep_all, seed, bootstrap, params, decoys, genes
        )
        check_sort(sort)
        return self.list("modules", runs=mine(self.path, dataset, jobs), sort=sort)

    def run(
        self,
        file: Source,
        *,
        name: str | None = None,
        names: Source = None,
        orthologs: Source = None,
        network: Source = None,
        ontology: Source = None,
        annotations: Source = None,
        maps: Source = None,
        promoters: Source = None,
        gff: File | None = None,
        upstream: int | None = None,
        motifs: Source = None,
        scan: bool = False,
        miners: str | Sequence[str] = (),
        published: bool = False,
        keep_all: bool = False,
        seed: int = 0,
        bootstrap: int = 0,
        decoys: bool = False,
        genes: Source = None,
        params: Mapping[str, object] | None = None,
        out: File = "out",
        formats: str | Sequence[str] = (),
        sort: str = "rank",
        max_modules: int | None = None,
        full: bool = False,
        even_spacing: bool = False,
        templates: File | None = None,
        **options: Any,
    ) -> Outcome:
        """Add an expression table and its references, mine it, and write the report.

        `options` are those that `add` takes for expression.
        """
        from concurrent.futures import ThreadPoolExecutor

        from modstore.ingest.readers import expression_input, reference_input
        from modstore.report.options import Options
        from modstore.report.warming import warm_up
        from modstore.workflow.mining import add_and_mine, request_jobs

        jobs = request_jobs(
            _several(miners), published, keep_all, seed, bootstrap, params, decoys, genes
        )
        layout = Options.checked(formats, sort, max_modules, full, even_spacing, templates)
        given = {
            "names": names,
            "orthologs": orthologs,
            "network": network,
            "ontology": ontology,
            "annotations": annotations,
            "maps": maps,
            "motifs": motifs,
        }
        references = [
            reference_input(kind, each) for kind in given for each in _several(given[kind])
        ]
        references += [
            reference_input("promoters", each, gff=gff, upstream=upstream)
            for each in _several(promoters)
        ]
        expression = expression_input(file, name, **_known(expression_input, options))
        with ThreadPoolExecutor(1) as pool:
            inputs, run_ids = add_and_mine(
                self.path, expression, references, jobs, scan, lambda: pool.submit(warm_up, layout)
            )
        from modstore.report.write import plan_report

        with reading(self.path) as catalog:
            plan = plan_report(catalog, find_runs(catalog, None, run_ids), layout)
            modules = with_behaviours(catalog, list(plan.content.modules.values()))
            runs = catalog.run("catalog/runs", dataset=None, miner=None, run_ids=run_ids).df()
        return Outcome(
            _frame(inputs),
            runs,
            _frame(modules, _LISTED_COLUMNS),
            write_files(Path(out), plan()),
            plan.content.story,
        )

    def demo(self, out: File = "modstore-demo", *, formats: str | Sequence[str] = ()) -> Outcome:
        """Do the whole job on synthetic data, which is written to `out` with the report."""
        from modstore.synthetic.demo import write_demo_inputs

        if self.path.exists() and not self.list()["name"].str.startswith("synthetic_").all():
            raise UsageError(f"{self.path} holds real data. Give the demo a store of its own.")
        return self.run(**write_demo_inputs(Path(out) / "inputs"), out=out, formats=formats)

    def annotate(
        self,
        dataset: str | None = None,
        *,
        test: str | None = None,
        correction: str | None = None,
        exclude_evidence: str | Sequence[str] | None = None,
        diffusion: float | None = None,
        steps: int | None = None,
    ) -> pd.DataFrame:
        """Annotate every module in the store under these settings; return the settings in force."""
        from modstore.workflow.annotating import annotate

        settings = annotate(
            self.path,
            dataset,
            test=test,
            correction=correction,
            exclude_evidence=None if exclude_evidence is None else _several(exclude_evidence),
            diffusion=diffusion,
            steps=steps,
        )
        return _frame(settings)

    def report(
        self,
        dataset: str | None = None,
        *,
        runs: Sequence[int] = (),
        out: File = "out",
        formats: str | Sequence[str] = (),
        sort: str = "rank",
        max_modules: int | None = None,
        full: bool = False,
        even_spacing: bool = False,
        templates: File | None = None,
    ) -> builtins.list[Path]:
        """Write report.html and report.pdf, or the `formats` given, and return their paths."""
        from modstore.report.options import Options
        from modstore.report.write import plan_report

        layout = Options.checked(formats, sort, max_modules, full, even_spacing, templates)
        with reading(self.path) as catalog:
            plan = plan_report(catalog, find_runs(catalog, dataset, runs), layout)
        return write_files(Path(out), plan())

    def figures(
        self,
        dataset: str | None = None,
        *,
        runs: Sequence[int] = (),
        max_modules: int | None = None,
    ) -> dict[str, Figure]:
        """The report's figures of a whole data set, by name. Those of a module come from `show`."""
        from modstore.report.options import Options
        from modstore.report.write import overall_figures

        with reading(self.path) as catalog:
            layout = Options.checked("html", max_modules=max_modules)
            return overall_figures(catalog, find_runs(catalog, dataset, runs), layout)

    def export_modules(
        self,
        out: File,
        dataset: str | None = None,
        *,
        miner: str | None = None,
        runs: Sequence[int] = (),
        sort: str = "rank",
    ) -> pd.DataFrame:
        """Write modules, best first, in the format that `out` ends in, and return them."""
        from modstore.export import export_modules

        with reading(self.path) as catalog:
            modules = ranked_modules(catalog, find_runs(catalog, dataset, runs, miner), sort)
            export_modules(catalog, self.path, modules, Path(out))
        return _frame(modules, MODULE_COLUMNS)

    def export_genes(self, out: File, dataset: str | None = None) -> pd.DataFrame:
        """Write a row for each gene, with its program, tests and changes, and return them."""
        from modstore.export import export_genes

        with reading(self.path) as catalog:
            table = export_genes(catalog, self.path, find_dataset(catalog, dataset), Path(out))
        genes: pd.DataFrame = table.to_pandas()
        return genes.astype({"program": "Int32"})

    def export_activities(self, out: File, dataset: str | None = None) -> pd.DataFrame:
        """Write each regulator's and term's activity at each time, and return them."""
        from modstore.export import export_activities

        with reading(self.path) as catalog:
            found = find_dataset(catalog, dataset)
            return export_activities(catalog, self.path, found, Path(out)).to_pandas()

    def list(
        self,
        what: str = "inputs",
        dataset: str | None = None,
        *,
        miner: str | None = None,
        runs: Sequence[int] = (),
        sort: str = "rank",
    ) -> pd.DataFrame:
        """List the store's inputs, data sets or runs, or the modules of a data set."""
        if what not in LISTS:
            raise unknown("list", what, LISTS)
        with reading(self.path) as catalog:
            if what == "modules":
                modules = ranked_modules(catalog, find_runs(catalog, dataset, runs, miner), sort)
                return _frame(with_behaviours(catalog, modules), _LISTED_COLUMNS)
            name = None if dataset is None else find_dataset(catalog, dataset)["name"]
            return catalog.run(
                f"catalog/{what}", dataset=name, miner=miner, run_ids=as_ids(runs)
            ).df()

    def story(
        self, dataset: str | None = None, *, runs: Sequence[int] = (), sort: str = "rank"
    ) -> Story:
        """What happened, in the sentences that open the report."""
        with reading(self.path) as catalog:
            found = find_runs(catalog, dataset, runs)
            return tell(catalog, found, ranked_modules(catalog, found, sort))

    def show(self, module_id: int, *, limit: int = 5) -> ModuleDetails:
        """Describe one module, with `limit` terms for each namespace and as many regulators."""
        with reading(self.path) as catalog:
            module = find_module(catalog, module_id)
            (behaviour,) = behaviours(catalog, [module]).values()
            summary = _frame([module | behaviour.columns], _LISTED_COLUMNS).iloc[0]
            genes, terms, regulators, motifs = [
                catalog.run(f"catalog/{query}", module_ids=[summary["module_id"]], limit=limit).df()
                for query in ("members", "top_terms", "top_regulators", "motifs")
            ]
        return ModuleDetails(
            summary, genes, terms, regulators, motifs, self.path, behaviour.sentences
        )

    def enrich(self, genes: Lists, dataset: str | None = None) -> pd.DataFrame:
        """The terms of a gene list, or of each of a dict of lists, against a data set's genes."""
        from modstore.query.lists import enrich

        with reading(self.path) as catalog:
            return enrich(catalog, genes, dataset)

    def rank_regulators(
        self,
        genes: Lists,
        network: str | None = None,
        *,
        dataset: str | None = None,
        p_values: bool = True,
    ) -> pd.DataFrame:
        """The regulators of a gene list, or of each of a dict of lists, best first."""
        from modstore.query.lists import rank_regulators

        with reading(self.path) as catalog:
            return rank_regulators(catalog, genes, network, dataset, p_values)

    def explain(self, gene: str, module_id: int, *, limit: int = 10) -> Explanation:
        """Say why a gene is in a module or not; for a regulator, give its `limit` best paths."""
        from modstore.query.explain import explain

        with reading(self.path) as catalog:
            return explain(catalog, gene, module_id, limit)

    def diff(
        self, dataset: str | None = None, *, miner: str | None = None, runs: Sequence[int] = ()
    ) -> Difference:
        """Compare each latest run with the one before it; or two `runs`, the old and the new."""
        from modstore.query.history import FATE_COLUMNS, INPUT_COLUMNS, compare_asked

        with reading(self.path) as catalog:
            found = compare_asked(catalog, dataset, miner, as_ids(runs))
        return Difference(
            _frame([row for each in found for row in each.inputs], INPUT_COLUMNS),
            _frame([row for each in found for row in each.modules], FATE_COLUMNS).convert_dtypes(),
            [each.summary for each in found],
        )

    def remove(self, what: str, name: str | int) -> str:
        """Remove a run, a data set with its runs, or a reference; return what went, in words."""
        from modstore.workflow.removal import remove

        return remove(self.path, what, str(name))

    def fetch(self, what: str, name: str | None = None, **options: Any) -> builtins.list[Fetched]:
        """Download public data, with the options `out`, `refresh` and `timeout`."""
        from modstore.fetch import fetch

        return fetch(what, name, **options)

    def init(self, config: File = _CONFIG) -> Path:
        """Write a commented configuration for `sync`, and return its path."""
        from modstore.schedule.config import write_config

        return write_config(Path(config), self._named_path)

    def sync(
        self,
        config: File = _CONFIG,
        *,
        dry_run: bool = False,
        jobs: int = 1,
        scheduler: str | None = None,
    ) -> Synced:
        """Do what is out of date. A `Store` made with no path becomes the configuration's."""
        from modstore.schedule.config import read_config
        from modstore.schedule.sync import sync

        settings = read_config(Path(config), self._named_path)
        self.path = settings.store
        return sync(settings, dry_run, jobs, scheduler)

    def schedule(
        self, config: File = _CONFIG, *, jobs: int = 1, scheduler: str | None = None
    ) -> None:
        """Run `sync` now, and then by the configuration's cron line, until interrupted."""
        from modstore.schedule.cron import keep_syncing

        keep_syncing(Path(config), self._named_path, jobs, scheduler)

    def serve(
        self,
        *,
        host: str = "127.0.0.1",
        port: int = 8000,
        token: str | None = None,
        templates: File | None = None,
    ) -> None:
        """Show the catalog in a browser, read-only, until interrupted."""
        from modstore.web.server import serve

        serve(self.path, host, port, token or os.environ.get("MODSTORE_TOKEN"), templates)

    def sql(self, query: str, parameters: object = None, *, write: bool = False) -> pd.DataFrame:
        """Run a query. `parameters` fill its `?` or `$name` places.

        With `write`, it may make and change your own tables, views and macros.
        """
        opening = user_writing(self.path, query) if write else reading(self.path)
        with opening as catalog, user_step():
            return catalog.connection.execute(query, plain(parameters)).df()

    @contextmanager
    def connect(self) -> Iterator[duckdb.DuckDBPyConnection]:
        """A read-only DuckDB connection to the store as it is now."""
        with reading(self.path) as catalog, user_step():
            yield catalog.connection


def _several(given: Any) -> list[Any]:
    """Let one value stand for a list of one."""
    if given is None:
        return []
    return list(given) if isinstance(given, list | tuple) else [given]


def _known(function: Callable[..., object], options: dict[str, Any]) -> dict[str, Any]:
    """Name a mistyped option, where Python would name an inner function."""
    parameters = inspect.signature(function).parameters.values()
    names = [each.name for each in parameters if each.kind is each.KEYWORD_ONLY]
    for name in options.keys() - set(names):
        raise unknown("option", name, names)
    return options


def _frame(rows: Sequence[Row], columns: Sequence[str] | None = None) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(rows, columns=None if columns is None else list(columns))
