"""How providers and gateways spell endings, usage and errors. An unknown form is never a good reply."""

import email.utils
import math
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, Literal

from ivg_stream.adapters.endpoint import Endpoint
from ivg_stream.adapters.faults import Blocked, PassingFault
from ivg_stream.adapters.json_text import count, loads, pick, whole
from ivg_stream.adapters.protocol import EndpointError, FatalEndpointError, Usage

Stop = Literal["finished", "cut_off", "refused"]


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_FINISHED = _any("stop|stop_sequence|stop_token|end_turn|eos|eos_token|completed?|normal|need_more_input")
_REFUSED = _any(
    "filter|refus|safe|sensitive|guardrail|moderat|toxic|policy|censor|bl[ao]cklist|blocked",
    "recitation|prohibited|spii|rejected|armor|^input_|^generated_",
)
_FAILED = _any("^error$|_error$|abort|cancel|fail|overload|^timeout$|insufficient_system_resource")
_TOKEN_LIMIT = _any("^(model_)?length$|max_?(output_|new_|completion_)?tokens|token_limit")


def stop_for(ending: str) -> Stop | None:
    """What a reply's stated ending means. None: the server failed, and this is no reply at all."""
    if _FINISHED.fullmatch(ending):
        return "finished"
    if _FAILED.search(ending):
        return None
    return "refused" if _REFUSED.search(ending) else "cut_off"


def is_token_limit(ending: str) -> bool:
    return bool(_TOKEN_LIMIT.search(ending))


_INPUT = "prompt_tokens input_tokens promptTokenCount inputTokens"
_INPUT_APART = "cache_read_input_tokens cache_creation_input_tokens toolUsePromptTokenCount"
_OUTPUT = "completion_tokens output_tokens candidatesTokenCount responseTokenCount outputTokens"
_TOTAL = "total_tokens totalTokenCount totalTokens"
_THINKING_APART = "thoughtsTokenCount thinking_tokens"
_THINKING = (
    "completion_tokens_details.reasoning_tokens output_tokens_details.reasoning_tokens "
    f"output_token_details.reasoning_tokens reasoning_tokens reasoningTokens {_THINKING_APART}"
)
_CACHED = (
    "prompt_tokens_details.cached_tokens input_tokens_details.cached_tokens input_token_details.cached_tokens "
    "cached_tokens prompt_cache_hit_tokens cache_read_input_tokens cachedContentTokenCount"
)


def _first(usage: Any, names: str) -> int:
    return next((number for name in names.split() if (number := count(usage, *name.split(".")))), 0)


def thinking_tokens(usage: Any) -> int:
    return _first(usage, _THINKING)


def read_usage(usage: Any) -> Usage | None:
    """None if nothing is counted: gateways that do not count send zeros."""
    input, output, total = (_first(usage, names) for names in (_INPUT, _OUTPUT, _TOTAL))
    if not count(usage, "prompt_tokens"):
        input += sum(count(usage, name) for name in _INPUT_APART.split())
    # Some count thinking within the output and some beside it. Where there is a total, it tells which.
    thinking = thinking_tokens(usage)
    if thinking > output or (_first(usage, _THINKING_APART) and not total):
        output += thinking
    if input:
        output = max(output, total - input)
    elif output:
        input = max(0, total - output)
    return Usage(input, output, min(input, _first(usage, _CACHED))) if input or output else None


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
_TELLING = ("param", "loc", "message", "msg", "detail", "code", "type", "status", "reason", "raw")
_NESTED = ("error", "errors", "innererror", "inner_error", "details", "metadata")


def error_for(
    endpoint: Endpoint, status: int | None, body: Any, headers: Mapping[str, str] | None = None
) -> EndpointError:
    """The error for an HTTP status, or with None for an error inside a stream."""
    if isinstance(body, bytes):
        body = loads(body) or body.decode(errors="replace")
    told = " | ".join(_telling(body))[:4000]
    words = pick(body, "error", "message") or pick(body, "message") or pick(body, "error") or body
    what = f"answered HTTP {status}" if status else "reported an error"
    message = f"{endpoint.route} {what}" + (f": {endpoint.quote(words)}" if words else "")
    passing = status is None or status in (408, 409, 425, 429) or status >= 500
    if status == 407:
        return proxy_error(endpoint, status)
    if status == 402 or _NO_CREDIT.search(told):
        return FatalEndpointError(f"{message} (add credit to the account)")
    if _NO_VISION.search(told):
        return FatalEndpointError(f"{message} (serve the model with its vision part, or use --look text)")
    if status in _FILTER_STATUSES and _FILTERED.search(told) and not _NOT_THE_CONTENT.search(told):
        return Blocked(message, endpoint.quote(words))
    busy = status == 429 or (status is None and bool(_BUSY.search(told)))
    if not busy and (advice := _advice(endpoint, status, passing, told)):
        return FatalEndpointError(f"{message} ({advice})")
    if status and status < 400:
        return FatalEndpointError(f"{message} (check the URL: redirects are not followed)")
    if status in (401, 403):
        return FatalEndpointError(f"{message} ({endpoint.key_advice})")
    if passing:
        bad_request = whole(body, "error", "code") == 400 or bool(_BAD_REQUEST.search(told))
        once = status is None and bad_request and not busy
        return PassingFault(message, asked_wait_s(headers or {}, told), once)
    if status == 413 or _TOO_LARGE.search(told):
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


def _advice(endpoint: Endpoint, status: int | None, passing: bool, told: str) -> str | None:
    """What to change, for a fault that every episode would meet."""
    if _TOO_MANY_IMAGES.search(told):
        return "send fewer with --frames, as in --frames 1"
    if status and passing:
        return None
    if _BAD_KEY.search(told):
        return endpoint.key_advice
    if (field := _OUR_FIELDS.search(told)) and _UNWANTED.search(told) and not _TOO_LARGE.search(told):
        return f"give {_OTHER_FIELD[field[0]]}"
    if status in (404, 405) or _BAD_MODEL.search(told):
        return "check the model's name and the URL"
    return None


def _telling(body: Any, depth: int = 0) -> Iterator[str]:
    """The server's own words. The rest of an error can echo the request, which may hold any words at all."""
    if isinstance(body, dict) and depth < 6:
        for name in (*_TELLING, *_NESTED):
            yield from _telling(body.get(name), depth + 1)
        if delay := body.get("retryDelay"):
            yield f"retry in {delay}"
    elif isinstance(body, list) and depth < 6:
        for inner in body[:20]:
            yield from _telling(inner, depth + 1)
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
