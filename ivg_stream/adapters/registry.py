"""Turns a model spec into an adapter. Each adapter, and its network library, loads only when named."""

import importlib.util
import os
import re
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.adapters.endpoint import Endpoint, public_spec
from ivg_stream.adapters.frames import FramePolicy
from ivg_stream.adapters.headers import for_record
from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.prompt import check_prompt, prompt_template
from ivg_stream.adapters.protocol import Assistant, Mode, TextModel
from ivg_stream.common.errors import InputError
from ivg_stream.common.plugins import load_object

__all__ = [
    "CONTROLS", "check_spec", "check_text_spec", "open_assistant", "open_text_model", "prompt_template",
    "public_spec", "recorded_options", "spec_kind",
]  # fmt: skip

SpecKind = Literal["websocket", "http", "live", "python"]
CONTROLS = ("silent", "oracle", "nag", "reciter")
NAMED = {"watcher": "ivg_stream.adapters.watcher.assistant:Watcher"}
"""Python assistants that ship with the package: the spec, and its `MODULE:NAME`."""


class Provider(Struct, frozen=True):
    kind: SpecKind
    api: str
    url: str
    url_variable: str
    key_variables: tuple[str, ...]
    spoken: str = ""
    """What takes the place of `api` in a voice run. A provider with no `api` has only this."""


_OPENAI = ("https://api.openai.com/v1", "OPENAI_BASE_URL", ("OPENAI_API_KEY",))
_ANTHROPIC = ("https://api.anthropic.com", "ANTHROPIC_BASE_URL", ("ANTHROPIC_API_KEY",))
_GEMINI = (
    "https://generativelanguage.googleapis.com",
    "GOOGLE_GEMINI_BASE_URL",
    ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
)
PROVIDERS = {
    "openai": Provider("http", "openai_chat:OpenAiChat", *_OPENAI),
    "openai-responses": Provider("http", "openai_responses:OpenAiResponses", *_OPENAI),
    "anthropic": Provider("http", "anthropic_messages:AnthropicMessages", *_ANTHROPIC),
    "gemini": Provider("http", "gemini_generate:GeminiGenerate", *_GEMINI),
    "openai-realtime": Provider(
        "live", "openai_realtime:OpenAiRealtime", *_OPENAI, "spoken.openai:SpokenRealtime"
    ),
    "gemini-live": Provider("live", "gemini_live:GeminiLive", *_GEMINI, "spoken.gemini:SpokenGemini"),
    "minicpm-o": Provider("live", "", "", "MINICPM_BASE_URL", (), "spoken.minicpm:SpokenMiniCpm"),
}
INSPECT = "inspect"
_PYTHON = re.compile(r"(.+\.py|[^\W\d][\w.]*):[^\W\d]\w*")


def spec_kind(spec: str) -> SpecKind:
    prefix, _, name = spec.partition("/")
    if spec.lower().startswith(("ws://", "wss://")):
        return "websocket"
    if spec in NAMED or ("://" not in spec and _PYTHON.fullmatch(spec)):
        return "python"
    if prefix == INSPECT:
        if not all(map(str.strip, name.partition("/"))):
            raise InputError("write inspect/PROVIDER/NAME, as in inspect/ollama/qwen3-vl")
        return "http"
    if prefix in PROVIDERS and name.strip():
        return PROVIDERS[prefix].kind
    if spec in CONTROLS:
        raise InputError(f"{spec} is a control, which runs inside the simulation: name a model here")
    shown = public_spec(spec)[:200]
    if spec.lower().startswith(("http://", "https://")):
        raise InputError(f"for a server at an HTTP address, use --model openai/NAME --base-url {shown}")
    forms = [*CONTROLS, *NAMED, "ws://HOST:PORT", *(f"{prefix}/NAME" for prefix in PROVIDERS)]
    forms.append(f"{INSPECT}/PROVIDER/NAME")
    raise InputError(f"unknown model {shown!r}; use {', '.join(forms)}, FILE.py:NAME or MODULE:NAME")


def is_provider(spec: str) -> bool:
    """Every call to one costs tokens, where a user's own assistant may answer some for free."""
    return spec.partition("/")[0] in (*PROVIDERS, INSPECT) and not _PYTHON.fullmatch(spec)


def _through_inspect(spec: str) -> bool:
    return is_provider(spec) and spec.startswith(f"{INSPECT}/")


def check_spec(spec: str, options: AdapterOptions, mode: Mode = "polled") -> None:
    """Raises InputError for whatever is wrong that can be known without the network."""
    kind = spec_kind(spec)
    if mode == "native" and kind in ("http", "python"):
        raise InputError(
            f"{spec} speaks only when polled: drop --mode native, or put `ivg-stream serve` in front of it"
        )
    if kind == "python":
        from ivg_stream.adapters.python import load_callable

        load_callable(NAMED.get(spec, spec))
    elif not _through_inspect(spec):
        _endpoint(spec, options)
    elif not importlib.util.find_spec("inspect_ai"):
        raise InputError(f"{spec} needs Inspect AI: install ivg-stream with its `inspect` extra")
    if options.prompt is not None:
        check_prompt(options)


def speaks_natively(spec: str) -> bool:
    """In a voice run it has audio of its own, and cannot be polled."""
    return is_provider(spec) and spec_kind(spec) == "live"


def check_voice_spec(spec: str, mode: Mode, voice: bool) -> None:
    if not speaks_natively(spec):
        return
    if voice and mode != "native":
        raise InputError(
            f"{spec} listens and speaks in real time: with --voice, use --mode native --clock real"
        )
    if not voice and not PROVIDERS[spec.partition("/")[0]].api:
        raise InputError(f"{spec} takes no text: add --voice")


def check_text_spec(spec: str, options: AdapterOptions) -> None:
    """As `check_spec`, for a judge, a listener or a user."""
    if spec_kind(spec) not in ("http", "python"):
        raise InputError(
            f"{public_spec(spec)} cannot answer plain questions: "
            "use openai/NAME, anthropic/NAME, gemini/NAME or FILE.py:NAME"
        )
    check_spec(spec, options)


def with_address(spec: str, options: AdapterOptions) -> AdapterOptions:
    """With the address that is in force here, which another machine's variables must not change."""
    return replace(options, base_url=_base_url(spec, options)) if is_provider(spec) else options


def recorded_options(spec: str, options: AdapterOptions) -> AdapterOptions:
    """For a run's record: with the template and the address that are in force, and no credentials."""
    url = prompt = None
    if spec not in CONTROLS:
        url = _base_url(spec, options) if is_provider(spec) else None
        prompt = options.prompt if spec_kind(spec) == "python" else prompt_template(options)
    return replace(
        options, base_url=url and public_spec(url), prompt=prompt,
        headers=for_record(options.headers), query=for_record(options.query),
    )  # fmt: skip


@asynccontextmanager
async def open_assistant(spec: str, options: AdapterOptions, policy: FramePolicy) -> AsyncIterator[Assistant]:
    check_spec(spec, options)
    match spec_kind(spec):
        case "python":
            from ivg_stream.adapters.python import PythonAssistant

            if spec == "watcher":
                from ivg_stream.adapters.watcher.network import load_weights

                # Its weights may have been trained again since this process last played it.
                load_weights.cache_clear()
            yield PythonAssistant(NAMED.get(spec, spec), options)
        case "websocket":
            from ivg_stream.adapters.websocket import WebSocketAssistant

            yield WebSocketAssistant(_endpoint(spec, options), options)
        case "http" if _through_inspect(spec):
            from ivg_stream.adapters.inspect_model import open_inspect_model

            async with open_inspect_model(spec.partition("/")[2], options) as model:
                yield model
        case "http":
            from ivg_stream.adapters.http import HttpAssistant

            yield HttpAssistant(_api(spec, options))
        case "live":
            from ivg_stream.adapters.live import LiveAssistant

            yield LiveAssistant(lambda: _api(spec, options), lambda: _api(spec, options, spoken=True), policy)


@asynccontextmanager
async def open_text_model(spec: str, options: AdapterOptions) -> AsyncIterator[TextModel]:
    check_text_spec(spec, options)
    opening: AbstractAsyncContextManager[TextModel]
    if spec_kind(spec) == "python":
        from ivg_stream.adapters.python import open_python_text_model

        opening = open_python_text_model(spec, options)
    elif _through_inspect(spec):
        from ivg_stream.adapters.inspect_model import open_inspect_model

        opening = open_inspect_model(spec.partition("/")[2], options)
    else:
        from ivg_stream.adapters.http import open_http_text_model

        opening = open_http_text_model(_api(spec, options))
    async with opening as model:
        yield model


def _api(spec: str, options: AdapterOptions, spoken: bool = False) -> Any:
    prefix, _, model = spec.partition("/")
    name = PROVIDERS[prefix].spoken if spoken else PROVIDERS[prefix].api
    return load_object(f"{__package__}.{name}")(model, _endpoint(spec, options), options)


def _base_url(spec: str, options: AdapterOptions) -> str | None:
    if _through_inspect(spec):
        return options.base_url
    provider = PROVIDERS[spec.partition("/")[0]]
    return options.base_url or os.environ.get(provider.url_variable) or provider.url


def _endpoint(spec: str, options: AdapterOptions) -> Endpoint:
    if spec_kind(spec) == "websocket":
        return Endpoint(spec, options)
    provider, url = PROVIDERS[spec.partition("/")[0]], _base_url(spec, options) or ""
    if not url:
        raise InputError(f"{spec} runs on a server of your own: give its --base-url")
    endpoint = Endpoint(url, options, provider.key_variables)
    if not (endpoint.key or endpoint.has_key_header) and url.rstrip("/") == provider.url:
        raise InputError(
            f"{spec} needs a key: set {endpoint.key_variable}, or give --base-url for a server of your own"
        )
    return endpoint
