"""Decides which requests the server answers, and what a page of it may load."""

import ipaddress
import secrets
import socket

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
REPORT_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'"
}


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def only_this_machine(host: str) -> bool:
    return host == "localhost" or ((address := _address(host)) is not None and address.is_loopback)


def token_for(host: str) -> str:
    """A new token, or an empty one on loopback, where none is needed."""
    return "" if only_this_machine(host) else secrets.token_urlsafe(24)


def guard(bound_host: str, token: str) -> Middleware:
    machine = socket.gethostname().lower()
    names = {bound_host.lower(), machine, f"{machine}.local"}

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            host, port = request.url.host or "", request.url.port
        except ValueError:
            raise web.HTTPForbidden(text="The Host header cannot be read.") from None
        # Another site can point a name of its own at this machine, but not an address.
        if not (only_this_machine(host) or (token and (host in names or _address(host)))):
            raise web.HTTPForbidden(text="The viewer does not answer to that host name.")
        foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and request.path != "/"
        if foreign or request.headers.get("Origin") not in (None, f"http://{request.host}"):
            raise web.HTTPForbidden(text="The viewer answers only its own pages.")
        if token:
            cookie = f"ivg-stream-{port}"
            given = request.query.get("token") or request.cookies.get(cookie, "")
            if not secrets.compare_digest(given.encode(errors="replace"), token.encode()):
                raise web.HTTPUnauthorized(text="Open the whole link that `ivg-stream view` printed.")
            if "token" in request.query and request.path == "/":
                onward = web.HTTPSeeOther("/")
                onward.set_cookie(cookie, token, httponly=True, samesite="Lax")
                raise onward
        return await handler(request)

    return check


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
