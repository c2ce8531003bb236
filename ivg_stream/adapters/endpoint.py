"""A model's address, key and proxy, and the removal of secrets from whatever is shown or stored."""

import base64
import ipaddress
import json
import os
import re
import urllib.request
from collections.abc import Sequence
from urllib.parse import quote, unquote, urlencode, urlsplit, urlunsplit

from ivg_stream.adapters.clouds import KEY_VARIABLES, cloud_at, key_header
from ivg_stream.adapters.headers import HIDDEN, KEY_HEADERS, filled_in, secrets_in
from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.common.errors import InputError
from ivg_stream.common.text import encodable, for_terminal

# The second form is a password with a bare `/`, `?` or `#`: no valid URL, but still not to be shown.
_USERINFO = re.compile(r"(?<=://)(?:[^/?#]*@|[^/?#:\[]*:(?!\d*(?:[/?#]|$)).*@)")
_CREDENTIAL = re.compile(r"key|token|secret|sig|auth|pass|pwd|cred|jwt|bearer|ticket|^code$", re.IGNORECASE)
_VARIABLE = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,63}")
_SCHEMES = ("http", "https", "ws", "wss")
SHORTEST_KEY = 8
"""A shorter one is a placeholder such as `EMPTY`, and could be an ordinary word in a reply."""


def public_spec(spec: str) -> str:
    """A spec or URL as typed, less the credentials in its userinfo or query."""
    if "://" not in spec:
        return spec
    address, _, query = _USERINFO.sub("", spec, count=1).partition("?")
    kept = [pair for pair in query.split("&") if pair and not _CREDENTIAL.search(pair.partition("=")[0])]
    return f"{address}?{'&'.join(kept)}" if kept else address


def without_keys(text: str) -> str:
    """For code that finds its own keys: hides the value of every variable that is named like one."""
    for name, value in os.environ.items():
        if len(key := value.strip()) >= SHORTEST_KEY and name.upper().endswith(("KEY", "TOKEN", "SECRET")):
            text = text.replace(key, HIDDEN)
    return encodable(text)


class Endpoint:
    def __init__(self, url: str, options: AdapterOptions, key_variables: Sequence[str] = ()) -> None:
        self.name = public_spec(url).partition("?")[0]
        if not _is_url(url):
            raise InputError(
                f"{self.name[:200]!r} is not a URL: write it like http://localhost:8000/v1 or ws://localhost:8765"
            )
        self._parts = parts = urlsplit(url.strip())
        self.host = parts.hostname or ""
        self.cloud = cloud_at(self.host, self.path, options.key_env) if key_variables else None
        self._headers = filled_in(options.headers, "header")
        self._query = filled_in(options.query, "query parameter")
        self.has_key_header = any(name.lower() in KEY_HEADERS for name in self._headers)
        usual = [*(KEY_VARIABLES[self.cloud] if self.cloud else ()), *key_variables]
        self.key_variable, self.key = _find_key(options.key_env, () if self.has_key_header else usual)
        self.proxy = _find_proxy(self.host, parts.port, parts.scheme in ("https", "wss"))
        self.proxy_name = public_spec(self.proxy or "")
        self.route = f"{self.name}, through the proxy {self.proxy_name}," if self.proxy else self.name
        where = f"in {self.key_variable}" if self.key_variable else "that --key-env names"
        where = "in --header" if self.has_key_header and not self.key else where
        expires = ", which may have expired" if self.cloud in ("vertex", "bedrock") else ""
        self.key_advice = f"check the key {where}{expires}"
        login = f"{unquote(parts.username or '')}:{unquote(parts.password or '')}"
        self._basic = base64.b64encode(login.encode(errors="replace")).decode() if login != ":" else ""
        secrets = {self.key, self._basic, parts.password or parts.username or ""}
        secrets.add(urlsplit(self.proxy or "").password or "")
        secrets |= secrets_in(self._headers) | secrets_in(self._query)
        pairs = (pair.partition("=") for pair in parts.query.split("&"))
        secrets.update(value for name, _, value in pairs if _CREDENTIAL.search(name))
        forms = {
            form
            for secret in map(encodable, secrets)
            for form in (secret, unquote(secret), quote(secret, safe=""), json.dumps(secret)[1:-1])
        }
        self._secrets = sorted(forms, key=len, reverse=True)

    def url(self, path: str = "", query: str = "", socket: bool = False, within: str | None = None) -> str:
        """`path` goes after the address's own, or after `within`."""
        parts = self._parts
        scheme = ("ws" if socket else "http") + ("s" if parts.scheme in ("https", "wss") else "")
        whole_path = (self.path if within is None else within) + path if path else parts.path
        given = [
            pair for pair in parts.query.split("&") if unquote(pair.partition("=")[0]) not in self._query
        ]
        whole_query = "&".join(filter(None, (*given, urlencode(self._query, quote_via=quote), query)))
        return urlunsplit((scheme, parts.netloc.rpartition("@")[2], whole_path, whole_query, ""))

    @property
    def path(self) -> str:
        return self._parts.path.rstrip("/")

    def headers(
        self, usual_key_header: str = "Authorization", more: dict[str, str] | None = None
    ) -> dict[str, str]:
        """A user's header takes the place of ours of the same name."""
        headers = dict(more or {})
        if self.key:
            name = key_header(self.cloud, self.key, usual_key_header)
            headers[name] = f"Bearer {self.key}" if name == "Authorization" else self.key
        if self._basic:
            headers["Authorization"] = f"Basic {self._basic}"
        replaced = {name.lower() for name in self._headers}
        return {
            name: value for name, value in headers.items() if name.lower() not in replaced
        } | self._headers

    def scrub(self, text: str, shortest: int = SHORTEST_KEY) -> str:
        for secret in self._secrets:
            if len(secret) >= shortest:
                text = text.replace(secret, HIDDEN)
        return encodable(text)

    def quote(self, words: object) -> str:
        """What a server or a library said, as one short line that is safe to show and store."""
        text = " ".join(self.scrub(str(words), shortest=3).split()) or type(words).__name__
        return for_terminal(text[:400]) + ("…" if len(text) > 400 else "")


def _is_url(url: str) -> bool:
    try:
        parts = urlsplit(url.strip())
        return parts.scheme in _SCHEMES and bool((parts.hostname or "").encode("idna")) and parts.port != 0
    except ValueError:
        return False


def _find_key(chosen: str | None, usual: Sequence[str]) -> tuple[str, str]:
    # Never echoed unless it looks like a name: people paste the key itself here.
    if chosen is not None and not os.environ.get(chosen.replace("\0", ""), "").strip():
        if _VARIABLE.fullmatch(chosen) and chosen.isupper():
            raise InputError(f"the key variable {chosen} is not set")
        raise InputError("--key-env takes the name of a variable that is set, such as MY_KEY, and not a key")
    names = [chosen] if chosen else usual
    for name in names:
        if key := os.environ.get(name, "").strip():
            if not (key.isascii() and key.isprintable()):
                raise InputError(f"{name} holds characters that no key has: set it again")
            return name, key
    return next(iter(names), ""), ""


def _find_proxy(host: str, port: int | None, secure: bool) -> str | None:
    """One reading of the proxy variables, since aiohttp and websockets each have their own."""
    if is_loopback(host) or urllib.request.proxy_bypass(f"{host}:{port}" if port else host):
        return None
    proxies = urllib.request.getproxies()
    proxy = proxies.get("https" if secure else "http") or proxies.get("all")
    if proxy and "://" not in proxy:
        proxy = f"http://{proxy}"
    if proxy and not (proxy.lower().startswith(("http://", "https://")) and _is_url(proxy)):
        raise InputError(
            f"the proxy {public_spec(proxy)} is not an HTTP proxy: set HTTPS_PROXY, or add {host} to NO_PROXY"
        )
    return proxy or None


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
