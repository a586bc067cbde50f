"""Starting and stopping the server."""

import ipaddress
import os
import socket
from contextlib import suppress
from pathlib import Path
from typing import cast

import uvicorn
from fastapi import FastAPI

from modstore.derive.opening import reading
from modstore.errors import UsageError
from modstore.notices import notify
from modstore.report.options import Options
from modstore.web.app import make_app

_SHORTEST_TOKEN = 16
# Long enough for any page to finish, but a visitor who has stalled cannot keep the server alive.
_SECONDS_TO_STOP = 20


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """End queries and PDFs first, so that their requests are answered and not cut off."""
        cast(FastAPI, self.config.app).state.children.stop()
        await super().shutdown(sockets)


def serve(
    path: Path, host: str, port: int, token: str | None, templates: str | os.PathLike[str] | None
) -> None:
    folder = Options.checked(templates=templates).templates
    _check_token(host, token)
    with reading(path):  # Refuse what is no store now, and not at the first request.
        pass
    with _listen(host, port) as listener:
        name = f"[{host}]" if ":" in host else host
        hint = " Add ?token=YOUR_TOKEN the first time." if token else ""
        notify(f"Serving {path} at http://{name}:{listener.getsockname()[1]}/ until Ctrl-C.{hint}")
        # No access log, since an address may hold the token.
        config = uvicorn.Config(
            make_app(path, token, folder, host),
            log_level="warning",
            access_log=False,
            timeout_graceful_shutdown=_SECONDS_TO_STOP,
        )
        with suppress(KeyboardInterrupt):
            _Server(config).run([listener])


def _check_token(host: str, token: str | None) -> None:
    how = 'python -c "import secrets; print(secrets.token_urlsafe())" makes one.'
    if not token and not _is_loopback(host):
        raise UsageError(
            f"Other machines may reach {host!r}, so it needs a token. "
            f"Set MODSTORE_TOKEN, or give --token; {how}"
        )
    if token and len(token) < _SHORTEST_TOKEN:
        raise UsageError(f"A token needs {_SHORTEST_TOKEN} characters or more; {how}")


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise UsageError(
            f"Cannot listen at {host}, port {port}: {error}. Choose another with --port or --host."
        ) from error
