"""The web server: its routes, and its life."""

import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import anyio
import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler
from anyio import to_thread

from ivg_stream.common.errors import InputError, IvgStreamError
from ivg_stream.common.text import encodable
from ivg_stream.viewer.agreement import study_report
from ivg_stream.viewer.browsing import BrowseRoutes, Query
from ivg_stream.viewer.corrections import correct, corrections_file
from ivg_stream.viewer.guard import REPORT_HEADERS, add_headers, guard, token_for
from ivg_stream.viewer.library import Library, NotFound
from ivg_stream.viewer.offers import Offers
from ivg_stream.viewer.playing import MAX_MESSAGE_BYTES, PlayRoutes
from ivg_stream.viewer.study import Study, study_folder

PAGES = Path(__file__).with_name("pages")
USUAL_PORT = 8642
READERS = 4
"""Threads for browsing. People who play have others, so that browsing cannot queue ahead of them."""
_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}


@web.middleware
async def _plain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except (IvgStreamError, OSError) as error:
        status = 404 if isinstance(error, NotFound | FileNotFoundError) else 400
        return web.Response(status=status, text=encodable(str(error)))


def _respond(answer: object) -> web.StreamResponse:
    if isinstance(answer, Path):
        return web.FileResponse(answer)
    if isinstance(answer, str):
        return web.Response(text=answer, content_type="text/html", headers=REPORT_HEADERS)
    if isinstance(answer, bytes):
        return web.Response(body=answer, content_type="image/jpeg")
    return web.Response(body=msgspec.json.encode(answer), content_type="application/json")


def _page(path: Path) -> Handler:
    async def handle(request: web.Request) -> web.StreamResponse:
        return web.FileResponse(path, headers={"Content-Type": f"{_TYPES[path.suffix]}; charset=utf-8"})

    return handle


def make_app(library: Library, offers: Offers, study: Study | None, host: str, token: str) -> web.Application:
    app = web.Application(middlewares=[guard(host, token), _plain_errors], client_max_size=MAX_MESSAGE_BYTES)
    browse_routes, play_routes = BrowseRoutes(library), PlayRoutes(library, offers, study)
    readers = anyio.CapacityLimiter(READERS)

    def get(name: str, answer: Callable[[Query], object]) -> None:
        async def handle(request: web.Request) -> web.StreamResponse:
            return _respond(await to_thread.run_sync(answer, request.query, limiter=readers))

        app.router.add_get(f"/api/{name}", handle)

    def post(name: str, answer: Callable[[bytes], object]) -> None:
        async def handle(request: web.Request) -> web.StreamResponse:
            return _respond(await to_thread.run_sync(answer, await request.read()))

        app.router.add_post(f"/api/{name}", handle)

    app.router.add_get("/", _page(PAGES / "index.html"))
    for path in PAGES.iterdir():
        if path.suffix in _TYPES:
            app.router.add_get(f"/pages/{path.name}", _page(path))
    app.router.add_get("/api/play", play_routes.socket)
    get("about", lambda _: {"studying": bool(study), "studied": study_folder(library).is_dir()})
    if study:
        # Nothing that names an arm is served, so a participant cannot look up who advised them.
        post("study", play_routes.step)
    else:
        for name in ("runs", "run", "report", "newest", "episode", "reply", "picture", "video", "sound"):
            get(name, getattr(browse_routes, name))
        get("offers", lambda _: offers.listing())
        get("agreement", lambda _: study_report(library))
        get("corrections", lambda _: corrections_file(library))
        post("correction", lambda body: correct(library, body))
        post("rating", play_routes.rate)
    app.on_response_prepare.append(add_headers)
    app.on_shutdown.append(play_routes.close)
    return app


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except (OSError, TypeError) as error:
        if port is None:
            return _listen(host, 0)
        raise InputError(f"cannot listen on {host}, port {port}: {error}") from None


def _name_in_link(host: str) -> str:
    if host in ("", "0.0.0.0", "::"):
        return socket.gethostname()
    return f"[{host}]" if ":" in host else host


@asynccontextmanager
async def serving(
    library: Library,
    offers: Offers,
    study: Study | None = None,
    host: str = "127.0.0.1",
    port: int | None = 0,
) -> AsyncIterator[str]:
    """Gives the link to open. With no port, it is the usual one if that is free."""
    token = token_for(host)
    runner = web.AppRunner(make_app(library, offers, study, host, token), access_log=None, shutdown_timeout=5)
    with _listen(host, port) as listener:
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            address = f"{_name_in_link(host)}:{listener.getsockname()[1]}"
            yield f"http://{address}/" + (f"?token={token}" if token else "")
        finally:
            library.close()
            with anyio.CancelScope(shield=True):
                await runner.cleanup()
