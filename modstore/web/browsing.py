"""The catalog as pages."""

import asyncio
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from modstore.derive.opening import reading
from modstore.errors import InputError, UsageError
from modstore.report.options import Options
from modstore.report.single import ModulePage
from modstore.report.templates import render
from modstore.web import pages
from modstore.web.api import Id
from modstore.web.children import Children
from modstore.web.console import Console
from modstore.web.gene_list import pasted_list
from modstore.web.page import Page
from modstore.web.pdf import report_file

_ROWS_SHOWN = 1000
Field = Annotated[str, Form()]


@dataclass(frozen=True)
class Site:
    path: Path
    templates: Path | None
    children: Children
    pdf_turn: asyncio.Lock = field(default_factory=asyncio.Lock)

    def html(self, template: str, status: int = 200, /, **values: object) -> Response:
        page = render(f"web/{template}.html", self.templates, medium="html", **values)
        return HTMLResponse(str(page), status)

    def tables(
        self, request: Request, page: Callable[..., Page], *arguments: object, **values: object
    ) -> Response:
        """A page or, with `?csv=` and the name of one of its tables, the whole of that table."""
        with reading(self.path) as catalog:
            whole = page(catalog, *arguments)
        if name := request.query_params.get("csv"):
            return _download(whole.csv(name), f"{name}.csv", "text/csv")
        return self.html("tables", page=whole.shortened(), asked=request.query_params, **values)

    async def pdf(self, name: str, full: bool) -> bytes:
        templates = self.templates and str(self.templates)
        request = {"path": str(self.path), "templates": templates, "name": name, "full": full}
        async with self.pdf_turn:
            return await self.children.run("modstore.web.pdf", request, "The PDF was not made.")


def page_routes(site: Site, console: Console) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    _add_catalog(router, site)
    _add_reports(router, site)
    _add_forms(router, site, console)
    return router


def _add_catalog(router: APIRouter, site: Site) -> None:
    @router.get("/")
    def datasets(request: Request) -> Response:
        return site.tables(request, pages.datasets)

    @router.get("/runs")
    def runs(request: Request) -> Response:
        return site.tables(request, pages.runs)

    @router.get("/jobs")
    def jobs(request: Request) -> Response:
        return site.tables(request, pages.jobs)

    @router.get("/dataset")
    def dataset(request: Request, name: str) -> Response:
        return site.tables(request, pages.dataset, name, reports_of=name)

    @router.get("/gene")
    def gene(request: Request, name: str) -> Response:
        return site.tables(request, pages.gene, name)

    @router.get("/regulator")
    def regulator(request: Request, name: str) -> Response:
        return site.tables(request, pages.regulator, name)

    @router.get("/runs/{id}")
    def run(request: Request, id: Id) -> Response:
        return site.tables(request, pages.run, id)


def _add_reports(router: APIRouter, site: Site) -> None:
    @router.get("/modules/{id}")
    def module(request: Request, id: Id, full: bool = False) -> Response:
        with reading(site.path) as catalog:
            page = pages.module(catalog, id)
            shown = ModulePage.of(catalog, id, site.templates, full)
        return _with_options_linked(request, shown.html("web/module.html", page=page))

    @router.get("/report.html")
    def report(
        request: Request, name: str, full: bool = False, max_modules: int | None = None
    ) -> Response:
        options = Options.checked("html", "rank", max_modules, full, templates=site.templates)
        return _with_options_linked(request, report_file(site.path, name, options).decode())

    @router.get("/report.pdf")
    async def pdf(name: str, full: bool = False) -> Response:
        return _download(await site.pdf(name, full), f"{name}.pdf", "application/pdf")


def _add_forms(router: APIRouter, site: Site, console: Console) -> None:
    @router.api_route("/gene-list", methods=["GET", "POST"])
    def gene_list(genes: Field = "", dataset: Field = "") -> Response:
        page, problem = None, None
        with reading(site.path) as catalog:
            try:
                page = pasted_list(catalog, genes, dataset or None) if genes.strip() else None
            except (InputError, UsageError) as error:
                problem = str(error)
            datasets = catalog.column("SELECT dataset FROM datasets ORDER BY added_at DESC, 1")
        return site.html(
            "gene_list",
            400 if problem else 200,
            page=page,
            problem=problem,
            genes=genes,
            dataset=dataset,
            datasets=datasets,
        )

    @router.api_route("/sql", methods=["GET", "POST"])
    async def sql(query: Field = "", example: Field = "", style: Field = "json") -> Response:
        query, answer, problem = example or query, None, None
        try:
            if query.strip() and style == "csv":
                return _download(await console.ask(query, "csv"), "query.csv", "text/csv")
            if query.strip():
                answer = json.loads(await console.ask(query, "json", _ROWS_SHOWN))
        except UsageError as error:
            problem = str(error)
        return site.html(
            "console", query=query, answer=answer, problem=problem, limits=console.limits
        )


def _with_options_linked(request: Request, html: str) -> Response:
    """A report names options of the command line, for which a visitor needs links."""

    def link(option: re.Match[str]) -> str:
        change = {"max_modules": option[1]} if option[1] else {"full": "true"}
        query = urlencode(dict(request.query_params) | change)
        return Markup('<a href="?{}">the longer page</a>').format(query)

    return HTMLResponse(re.sub(r"<code>--(?:full|max-modules (\d+))</code>", link, html))


def _download(content: bytes, name: str, media_type: str) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(content, headers=headers, media_type=media_type)
