"""Who may ask the server anything."""

import hashlib
import hmac
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse

MAX_BODY = 1 << 20
_COOKIE = "modstore"
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    # With no-store, a browser cannot go back to the answer to a form.
    "Cache-Control": "private, no-cache",
}


@dataclass(frozen=True)
class Guard:
    host: str
    token: str | None

    async def __call__(
        self, request: Request, proceed: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        response = (
            self._check_host(request)
            or _check_origin(request)
            or self._check_token(request)
            or _check_size(request)
            or await proceed(request)
        )
        response.headers.update(_HEADERS)
        return response

    def _check_host(self, request: Request) -> Response | None:
        """Without a token, a page whose name was pointed at this machine could read the catalog."""
        given = request.headers.get("host", "").lower()
        name = given.rpartition(":")[0] if given.rpartition(":")[2].isdecimal() else given
        if self.token or name in ("localhost", "127.0.0.1", "[::1]", self.host):
            return None
        return PlainTextResponse("This server answers only to localhost.", 400)

    def _check_token(self, request: Request) -> Response | None:
        if not self.token:
            return None
        # A browser sends a cookie to every port of a host. So it holds only a proof of the token,
        # and has a name that servers with other tokens do not use.
        proof = hashlib.sha256(f"{_COOKIE}:{self.token}".encode()).hexdigest()
        cookie = f"{_COOKIE}-{hashlib.sha256(proof.encode()).hexdigest()[:8]}"
        if any(_same(given, self.token) for given in _tokens_in(request.url.query)):
            rest = request.url.remove_query_params("token")
            response = RedirectResponse(f"/{rest.path.lstrip('/')}?{rest.query}".rstrip("?"), 303)
            response.set_cookie(cookie, proof, httponly=True, samesite="lax")
            return response
        header = request.headers.get("authorization", "")
        if _same(header, f"Bearer {self.token}") or _same(request.cookies.get(cookie, ""), proof):
            return None
        message = "Add ?token=YOUR_TOKEN to the address, or send it as a bearer token."
        return PlainTextResponse(message, 401, {"WWW-Authenticate": "Bearer"})


def _tokens_in(query: str) -> list[str]:
    """A + is a space if a program wrote the address, and itself if someone pasted the token."""
    readings = (query, query.replace("+", "%2B"))
    return [token for reading in readings for token in parse_qs(reading).get("token", [])]


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())


def _check_origin(request: Request) -> Response | None:
    """Another site may link here, but may not make a visitor's browser run queries."""
    headers = request.headers
    is_foreign = "origin" in headers and urlsplit(headers["origin"]).netloc != headers.get("host")
    is_embedded = headers.get("sec-fetch-dest", "document") != "document"
    if is_foreign or (is_embedded and headers.get("sec-fetch-site") == "cross-site"):
        return PlainTextResponse("Requests from other sites are refused.", 403)
    return None


def _check_size(request: Request) -> Response | None:
    if "transfer-encoding" in request.headers:
        return PlainTextResponse("Give the request's Content-Length.", 411)
    if int(request.headers.get("content-length", 0)) > MAX_BODY:
        return PlainTextResponse(f"A request may have {MAX_BODY >> 20} MiB at most.", 413)
    return None
