"""Reads an error from a provider or a gateway, and decides between a retry, a void episode and a stopped run."""

import email.utils
import math
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from ivg_stream.adapters.endpoint import Endpoint
from ivg_stream.adapters.faults import Blocked, PassingFault
from ivg_stream.adapters.json_text import loads, pick, whole_number
from ivg_stream.adapters.protocol import EndpointError, FatalEndpointError


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_BAD_KEY = _any(
    r"(invalid|incorrect|missing)[ _](x-)?api[ _-]key|api[ _]key[ _](is )?(not valid|invalid|expired)",
    "authentication_error|unauthenticated",
)
_BAD_MODEL = _any(
    "model_not_found|DeploymentNotFound|(invalid|unknown)[ _]model|not a valid model|model identifier is invalid",
    "model.{0,120}(not found|does not exist|is not supported for)",
)
_NO_CREDIT = _any("insufficient_quota|credit balance")
_NO_VISION = _any("image input is not supported|not (a )?multimodal|not support image")
_FILTERED = _any(
    "content[ _-]?(filter|polic|moderation|management polic|safety|blocked|exists risk)|ResponsibleAI",
    "(policy|safety)_violation|bio_policy|cyber_policy|prohibited[ _]content|data_?inspection_?failed",
    "moderation[ _](block|flag|fail)|guardrail[ _](intervened|violation|block)|safety[ _](system|check|filter)",
    "(prompt|input|output|content|image|request|response|message)s? .{0,60}flagged",
    "(blocked|rejected|refused|flagged|filtered) .{0,40}(moderation|guardrail|safety|usage polic)",
    "(prompt|response) blocked|violat.{0,30}(guardrail|usage (polic|guideline)|safety)",
    "(inappropriate|sensitive|unsafe|harmful) ?(content|information)|new_sensitive|considered high risk|敏感",
)
_NOT_THE_CONTENT = _any(
    r"\b(account|organi[sz]ation|api key|your access)\b.{0,60}(suspend|deactivat|disabled|terminat|flagged|revoked)",
    "content_filter_error|unavailable|timed out|(unknown|unrecogni[sz]ed|unsupported) (param|field|request arg)",
)
_FILTER_STATUSES = (None, 400, 403, 422, 424, 446, 451)
_TOO_MANY_IMAGES = _any(
    r"(at most|up to|only( \w+)?|more than|maximum( of)?|max|limit of) (\d+|one|a single|single) image",
    "too many (input )?images|(number of images|image count|image limit)|limit.mm.per.prompt",
    r"multiple images|images?.{0,40}exceed.{0,30}(limit|maximum)(?!.{0,30}([km]b|bytes|pixel|size))",
)
_TOO_LARGE = _any(
    "context[ _](length|size|window)|longer than the context|too (large|long)|request_too_large"
)
_UNWANTED = _any(
    r"unsupported|not supported|unrecogni[sz]ed|unknown|not (permitted|allowed)|unexpected|extra_forbidden",
    r"deprecated|\buse\b",
)
_OUR_FIELDS = re.compile(r"max_completion_tokens|max_output_tokens|max_tokens|stream_options")
_OTHER_FIELD = {
    "max_tokens": "--option max_completion_tokens=2048",
    "max_completion_tokens": "--option max_completion_tokens=null --option max_tokens=2048",
    "max_output_tokens": "--option max_output_tokens=null",
    "stream_options": "--option stream_options=null",
}
_BAD_REQUEST = _any("invalid_request_error|invalid[ _]argument|BadRequest")
_BUSY = _any("rate.?limit|quota|exhausted|session_expired|overloaded")
_WORD_FIELDS = ("param", "loc", "message", "msg", "detail", "code", "type", "status", "reason", "raw")
_NESTED_FIELDS = ("error", "errors", "innererror", "inner_error", "details", "metadata")


def error_for(
    endpoint: Endpoint, status: int | None, body: Any, headers: Mapping[str, str] | None = None
) -> EndpointError:
    """The error for an HTTP status, or with None for an error inside a stream."""
    if isinstance(body, bytes):
        body = loads(body) or body.decode(errors="replace")
    text = " | ".join(_own_words(body))[:4000]
    words = pick(body, "error", "message") or pick(body, "message") or pick(body, "error") or body
    what = f"answered HTTP {status}" if status else "reported an error"
    message = f"{endpoint.route} {what}" + (f": {endpoint.quote(words)}" if words else "")
    passing = status is None or status in (408, 409, 425, 429) or status >= 500
    if status == 407:
        return proxy_error(endpoint, status)
    if status == 402 or _NO_CREDIT.search(text):
        return FatalEndpointError(f"{message} (add credit to the account)")
    if _NO_VISION.search(text):
        return FatalEndpointError(f"{message} (serve the model with its vision part, or use --look text)")
    if status in _FILTER_STATUSES and _FILTERED.search(text) and not _NOT_THE_CONTENT.search(text):
        return Blocked(message, endpoint.quote(words))
    busy = status == 429 or (status is None and bool(_BUSY.search(text)))
    if not busy and (advice := _advice(endpoint, status, passing, text)):
        return FatalEndpointError(f"{message} ({advice})")
    if status and status < 400:
        return FatalEndpointError(f"{message} (check the URL: redirects are not followed)")
    if status in (401, 403):
        return FatalEndpointError(f"{message} ({endpoint.key_advice})")
    if passing:
        bad_request = whole_number(body, "error", "code") == 400 or bool(_BAD_REQUEST.search(text))
        once = status is None and bad_request and not busy
        return PassingFault(message, asked_wait_s(headers or {}, text), once)
    if status == 413 or _TOO_LARGE.search(text):
        return EndpointError(f"{message} (lower --frames, --frame-size or --max-tokens)")
    return EndpointError(message)


def proxy_error(endpoint: Endpoint, status: int | None = None) -> EndpointError:
    """For a proxy that cannot be reached, or with a status for one that turned the request away."""
    proxy = f"the proxy {endpoint.proxy_name}" if endpoint.proxy else "a proxy"
    advice = "check HTTP_PROXY, HTTPS_PROXY and NO_PROXY"
    if status is None:
        return PassingFault(f"cannot connect to {proxy}, on the way to {endpoint.name} ({advice})")
    message = f"{proxy} answered HTTP {status}, on the way to {endpoint.name}"
    if status in (401, 407):
        return FatalEndpointError(f"{message} (check the proxy's login in HTTP_PROXY or HTTPS_PROXY)")
    return (PassingFault if status == 429 or status >= 500 else FatalEndpointError)(f"{message} ({advice})")


def _advice(endpoint: Endpoint, status: int | None, passing: bool, text: str) -> str | None:
    """What to change, for a fault that every episode would meet."""
    if _TOO_MANY_IMAGES.search(text):
        return "send fewer with --frames, as in --frames 1"
    if status and passing:
        return None
    if _BAD_KEY.search(text):
        return endpoint.key_advice
    if (field := _OUR_FIELDS.search(text)) and _UNWANTED.search(text) and not _TOO_LARGE.search(text):
        return f"give {_OTHER_FIELD[field[0]]}"
    if status in (404, 405) or _BAD_MODEL.search(text):
        return "check the model's name and the URL"
    return None


def _own_words(body: Any, depth: int = 0) -> Iterator[str]:
    """The server's own words. The rest of an error can echo the request, which may hold any words at all."""
    if isinstance(body, dict) and depth < 6:
        for name in (*_WORD_FIELDS, *_NESTED_FIELDS):
            yield from _own_words(body.get(name), depth + 1)
        if delay := body.get("retryDelay"):
            yield f"retry in {delay}"
    elif isinstance(body, list) and depth < 6:
        for inner in body[:20]:
            yield from _own_words(inner, depth + 1)
    elif isinstance(body, str | int):
        yield str(body)[:2000]


_SPAN = re.compile(r"(\d{1,9}(?:\.\d{1,12})?) ?(ms|millisecond|s|m|h)[a-z]*", re.IGNORECASE)
_ASKS_TO_WAIT = re.compile(
    rf"(?:again|retry|wait|resets?)(?: in| after| for)?:? ((?:{_SPAN.pattern} ?){{1,3}})", re.IGNORECASE
)
_SECONDS = {"ms": 0.001, "millisecond": 0.001, "s": 1, "m": 60, "h": 3600}


def asked_wait_s(headers: Mapping[str, str], words: str) -> float | None:
    named = {name.lower(): value for name, value in headers.items()}
    readings: tuple[Callable[[], float], ...] = (
        lambda: float(named["retry-after-ms"]) / 1000,
        lambda: float(named["retry-after"]),
        lambda: email.utils.parsedate_to_datetime(named["retry-after"]).timestamp() - time.time(),
    )
    for reading in readings:
        with suppress(KeyError, ValueError, OverflowError):
            if math.isfinite(seconds := reading()):
                return max(0, seconds)
    if asked := _ASKS_TO_WAIT.search(words):
        return sum(float(number) * _SECONDS[unit.lower()] for number, unit in _SPAN.findall(asked[1]))
    return None
