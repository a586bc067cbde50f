"""One function for each command."""

import os
from pathlib import Path
from typing import Any

from modstore.cli import summaries
from modstore.cli.results import print_result, streamed
from modstore.cli.terminal import print_frame, rows_of, say
from modstore.errors import ModstoreError
from modstore.notices import count
from modstore.store import Store

_NO_RESULT = (["Count"], ["Success"])


def demo(store: str | None, out: str, **options: Any) -> None:
    # Unless told otherwise the demo keeps to a store of its own, apart from real work.
    catalog = Store(store or os.environ.get("MODSTORE_STORE") or Path(out) / "modstore.duckdb")
    outcome = catalog.demo(out, **options)
    say("This demo runs on synthetic data: its genes, terms and regulators are generated.\n")
    summaries.print_outcome(outcome, catalog)


def run(store: str | None, params: Any = (), **options: Any) -> None:
    catalog = Store(store)
    outcome = catalog.run(params=dict(params), **options)
    summaries.print_outcome(outcome, catalog)


def add(store: str | None, **options: Any) -> None:
    added = Store(store).add(**options)
    summaries.print_inputs(added)
    if options.get("dry_run"):
        summaries.print_design(added)
        say("This was a dry run: nothing was written.")


def scan(store: str | None, **options: Any) -> None:
    summaries.print_inputs(Store(store).scan(**options))


def mine(store: str | None, params: Any = (), **options: Any) -> None:
    catalog = Store(store)
    modules = catalog.mine(params=dict(params), **options)
    if modules.empty:  # The notices have said why.
        summaries.print_modules(modules)
    else:
        summaries.print_story(
            catalog.story(runs=modules["run_id"].tolist(), sort=options.get("sort", "rank")),
            len(modules),
        )


def annotate(store: str | None, **options: Any) -> None:
    settings = Store(store).annotate(**options)
    say("Every module is annotated under these settings:")
    print_frame(settings)


def report(store: str | None, **options: Any) -> None:
    for path in Store(store).report(**options):
        print(path)


def list_(store: str | None, what: str | None, **options: Any) -> None:
    catalog = Store(store)
    if what == "modules":
        summaries.print_modules(catalog.list(what, **options))
        return
    for each in [what] if what else ["inputs", "runs"]:
        hidden = ["account", "params", "file"]
        listed = catalog.list(each, **options).drop(columns=hidden, errors="ignore")
        print_frame(listed.dropna(axis=1, how="all") if len(listed) else listed)
        if not what and each == "inputs":
            print()


def show(store: str | None, **options: Any) -> None:
    summaries.print_details(Store(store).show(**options))


def explain(store: str | None, **options: Any) -> None:
    from modstore.cli.explanations import print_explanation

    print_explanation(Store(store).explain(**options))


def diff(store: str | None, **options: Any) -> None:
    summaries.print_difference(Store(store).diff(**options))


def sql(store: str | None, query: str, style: str, write: bool = False) -> None:
    if not write:
        with Store(store).connect() as connection:
            print_result(*streamed(connection.execute(query)), style)
    # Nothing is printed until it is published. A count of changed rows is no result.
    elif list((result := Store(store).sql(query, write=True)).columns) not in _NO_RESULT:
        print_result(list(result.columns), rows_of(result), style)


def export(store: str | None, what: str, **options: Any) -> None:
    catalog = Store(store)
    write, noun = {
        "modules": (catalog.export_modules, "module"),
        "genes": (catalog.export_genes, "gene"),
        "activities": (catalog.export_activities, "row"),
    }[what]
    say(f"Wrote {count(len(write(**options)), noun)} to {options['out']}")


def fetch(store: str | None, **options: Any) -> None:
    for fetched in Store(store).fetch(**options):
        print(fetched.path)


def remove(store: str | None, **options: Any) -> None:
    say(f"Removed {Store(store).remove(**options)}.")


def init(store: str | None, **options: Any) -> None:
    path = Store(store).init(**options)
    say(f"Wrote {path}. Name your references in it, put tables in inbox/, and run `modstore sync`.")


def sync(store: str | None, **options: Any) -> None:
    outcome = Store(store).sync(**options)
    summaries.print_sync(outcome)
    if failed := [f"{e.file}: {e.detail}" for e in outcome.entries if e.status == "failed"]:
        raise ModstoreError("\n  ".join([f"{count(len(failed), 'job')} failed.", *failed]))


def serve(store: str | None, **options: Any) -> None:
    Store(store).serve(**options)


def completion(shell: str) -> None:
    from modstore.cli.completion import completion_script

    print(completion_script(shell))


def schedule(store: str | None, **options: Any) -> None:
    Store(store).schedule(**options)
