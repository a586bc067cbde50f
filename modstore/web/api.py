"""The catalog as JSON."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Response
from fastapi import Path as InPath
from pydantic import BaseModel

from modstore.derive.opening import reading
from modstore.output import as_json
from modstore.web import pages
from modstore.web.console import Console
from modstore.web.gene_list import gene_list
from modstore.web.page import Page

Id = Annotated[int, InPath(ge=1, lt=2**31)]


class Tables(BaseModel):
    """Each table is a list of rows, with the columns of the data model's views."""

    title: str
    tables: dict[str, list[dict[str, Any]]]
    notes: list[str]


class GeneList(BaseModel):
    genes: list[str]
    dataset: str | None = None


class Query(BaseModel):
    query: str
    format: Literal["json", "csv"] = "json"


class Answer(BaseModel):
    """`is_cut` says that there were more rows than the limit."""

    columns: list[str]
    rows: list[dict[str, Any]]
    is_cut: bool


def _as_tables(page: Page) -> Tables:
    return Tables.model_validate(as_json(vars(page) | {"notes": page.warnings + page.notes}))


def api_routes(path: Path, console: Console) -> APIRouter:
    router = APIRouter(prefix="/api")

    def tables(page: Callable[..., Page], *arguments: object) -> Tables:
        with reading(path) as catalog:
            return _as_tables(page(catalog, *arguments).shortened())

    def route(address: str, page: Callable[..., Page], call: Any, method: str = "GET") -> None:
        about: dict[str, Any] = {"name": page.__name__, "description": page.__doc__}
        router.add_api_route(address, call, methods=[method], response_model=Tables, **about)

    def by_name(page: Callable[..., Page]) -> Callable[[str], Tables]:
        def call(name: str) -> Tables:
            return tables(page, name)

        return call

    def by_id(page: Callable[..., Page]) -> Callable[[int], Tables]:
        def call(id: Id) -> Tables:
            return tables(page, id)

        return call

    def whole_list(given: GeneList) -> Tables:
        with reading(path) as catalog:
            return _as_tables(gene_list(catalog, given.genes, given.dataset))

    route("/datasets", pages.datasets, lambda: tables(pages.datasets))
    route("/runs", pages.runs, lambda: tables(pages.runs))
    route("/jobs", pages.jobs, lambda: tables(pages.jobs))
    for page in (pages.dataset, pages.gene, pages.regulator):
        route(f"/{page.__name__}", page, by_name(page))
    route("/runs/{id}", pages.run, by_id(pages.run))
    route("/modules/{id}", pages.module, by_id(pages.module))
    route("/gene-list", gene_list, whole_list, "POST")

    @router.post("/sql", response_model=Answer)
    async def sql(given: Query) -> Response:
        """One query that reads, within limits of time, memory and rows."""
        media = "text/csv" if given.format == "csv" else "application/json"
        return Response(await console.ask(given.query, given.format), media_type=media)

    return router
