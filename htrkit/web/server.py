"""Serving a page to this machine alone."""

import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse

from htrkit.core.errors import HtrError, cause_of
from htrkit.core.ranges import check_range

_HOST = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",  # a word's number means another word in the next index
}


def listen(port: int) -> socket.socket:
    """On loopback. Port 0 is any that is free."""
    check_range("--port", port, 0, 65535)
    try:
        listener = socket.create_server((_HOST, port))
    except OSError as error:
        fix = "choose another --port"
        raise HtrError(f"cannot listen on port {port}: {cause_of(error)}", fix=fix) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms
    return listener


def _add_guard(app: FastAPI, port: int) -> None:
    """Refuse what another site's page asks for. A link from one may only open our page."""
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (_HOST, "localhost")}

    @app.middleware("http")
    async def guard(request: Request, serve: Callable[[Request], Awaitable[Response]]) -> Response:
        host, site = request.headers.get("host"), request.headers.get("sec-fetch-site", "none")
        same_origin = request.headers.get("origin", f"http://{host}") == f"http://{host}"
        opens_page = request.method == "GET" and request.url.path == "/"
        allowed_site = opens_page or site in ("none", "same-origin")
        if host not in hosts or not same_origin or not allowed_site:
            return JSONResponse({"detail": "this server answers only its own page"}, 403)
        response = await serve(request)
        response.headers.update(_HEADERS)
        return response


def serve(app: FastAPI, listener: socket.socket, on_ready: Callable[[str], None]) -> None:
    """Serve `app` behind the guard until Ctrl-C. `on_ready` is given the page's address."""
    port = listener.getsockname()[1]
    _add_guard(app, port)
    config = uvicorn.Config(app, log_level="warning", lifespan="off")
    on_ready(f"http://{_HOST}:{port}/")
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
