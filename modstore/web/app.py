"""Putting the server together."""

from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from modstore.errors import ModstoreError, StoreError
from modstore.version import __version__
from modstore.web.api import api_routes
from modstore.web.browsing import Site, page_routes
from modstore.web.children import Children
from modstore.web.console import BusyError, Console, Limits
from modstore.web.guard import Guard


def make_app(
    path: Path,
    token: str | None = None,
    templates: Path | None = None,
    host: str = "127.0.0.1",
    limits: Limits | None = None,
) -> FastAPI:
    """Each request opens the store anew, and so sees the latest runs."""
    # FastAPI's own pages of documentation would load scripts from the internet.
    app = FastAPI(title="modstore", version=__version__, docs_url=None, redoc_url=None)
    children = app.state.children = Children()
    site, console = Site(path, templates, children), Console(path, limits or Limits(), children)
    app.include_router(api_routes(path, console))
    app.include_router(page_routes(site, console))
    app.middleware("http")(Guard(host, token))

    def refuse(request: Request, error: Exception) -> Response:
        status, message = _described(request, error)
        if request.url.path.startswith("/api/"):
            return JSONResponse({"detail": message}, status)
        return site.html("problem", status, message=message)

    for kind in (ModstoreError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, refuse)
    return app


def _described(request: Request, error: Exception) -> tuple[int, str]:
    if isinstance(error, HTTPException):
        return error.status_code, error.detail
    if isinstance(error, RequestValidationError):
        return 422, "; ".join(f"{each['loc'][-1]}: {each['msg']}" for each in error.errors())
    if isinstance(error, BusyError | StoreError):
        return 429 if isinstance(error, BusyError) else 503, str(error)
    return 404 if request.method == "GET" else 400, str(error)
