"""The options that every command which reaches a model shares."""

import json
import re
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ivg_stream.common.errors import InputError

if TYPE_CHECKING:
    from ivg_stream.adapters.frames import FramePolicy
    from ivg_stream.adapters.options import AdapterOptions


class LookChoice(StrEnum):
    clear = "clear"
    blurred = "blurred"
    blank = "blank"
    text = "text"


def _model(name: str, help: str, **more: Any) -> Any:
    return typer.Option(name, help=help, rich_help_panel="Reaching the model", **more)


def _frames(name: str, help: str, **more: Any) -> Any:
    return typer.Option(name, help=help, rich_help_panel="Frames", **more)


# Each defaults to None or False, which leaves the setting as it is in `base`.
BaseUrl = Annotated[str | None, _model("--base-url", "The server's address.", metavar="URL")]
KeyEnv = Annotated[
    str | None, _model("--key-env", "The variable that holds the key, if not the usual one.", metavar="NAME")
]
Timeout = Annotated[str | None, _model("--timeout", "The longest wait for one reply (60s).", metavar="TIME")]
Retries = Annotated[int | None, _model("--retries", "Retries after a passing fault (4).", min=0, max=20)]
MaxTokens = Annotated[
    int | None,
    _model("--max-tokens", "Tokens for one reply, thinking included (2048).", min=1, max=1_000_000),
]
PromptFile = Annotated[
    Path | None, _model("--prompt", "A prompt template; `doctor --show-prompt` prints ours.", metavar="FILE")
]
Memory = Annotated[bool, _model("--memory", "Let the model keep a hidden note from turn to turn.")]
NoStream = Annotated[bool, _model("--no-stream", "Ask for whole replies, not streamed ones.")]
ProviderOptions = Annotated[
    list[str] | None,
    _model("--option", "A field for the provider, as in temperature=0. Repeatable.", metavar="KEY=JSON"),
]
NewestFrames = Annotated[
    int | None, _frames("--frames", "The newest frames in a request (4).", min=1, max=100)
]
PastFrames = Annotated[
    int | None, _frames("--past-frames", "More, spread over the past (0).", min=0, max=100)
]
FrameSize = Annotated[str | None, _frames("--frame-size", "In pixels, as in 640x360.", metavar="WxH")]
Quality = Annotated[int | None, _frames("--quality", "JPEG quality (80).", min=1, max=100)]
Look = Annotated[
    LookChoice | None,
    _frames("--look", "Blur or blank the frames, or send the scene as text (clear).", case_sensitive=False),
]


def adapter_options(
    *,
    base_url: str | None = None,
    key_env: str | None = None,
    timeout: str | None = None,
    retries: int | None = None,
    max_tokens: int | None = None,
    prompt: Path | None = None,
    memory: bool = False,
    no_stream: bool = False,
    option: list[str] | None = None,
    base: "AdapterOptions | None" = None,
) -> "AdapterOptions":
    from ivg_stream.adapters.options import AdapterOptions
    from ivg_stream.common.durations import parse_duration
    from ivg_stream.common.files import read_text

    base = base or AdapterOptions()
    if timeout and re.fullmatch(r"[0-9.]+", timeout):
        # Unlike a latency, a timeout is never meant in ticks, and other tools take it in seconds.
        timeout += "s"
    timeout_ms = None if timeout is None else round(parse_duration(timeout))
    if timeout_ms == 0:
        raise InputError("--timeout must be at least 1ms")
    options: AdapterOptions = changed(
        base, base_url=base_url, key_env=key_env, timeout_ms=timeout_ms, retries=retries,
        max_tokens=max_tokens, prompt=prompt and read_text(prompt, 2**20), memory=memory or None,
        stream=False if no_stream else None, provider=_provider_options(option or [], base.provider),
    )  # fmt: skip
    return options


def frame_policy(
    *,
    frames: int | None = None,
    past_frames: int | None = None,
    frame_size: str | None = None,
    quality: int | None = None,
    look: LookChoice | None = None,
    base: "FramePolicy | None" = None,
) -> "FramePolicy":
    from ivg_stream.adapters.frames import FramePolicy

    size = None
    if frame_size is not None:
        match = re.fullmatch(r"\s*(\d{1,4})\s*[xX×,]\s*(\d{1,4})\s*", frame_size)
        size = (int(match[1]), int(match[2])) if match else (0, 0)
        if not 16 <= min(size) <= max(size) <= 4096:
            raise InputError(f"--frame-size {frame_size[:40]!r}: write it like 640x360, each side 16 to 4096")
    policy: FramePolicy = changed(
        base or FramePolicy(),
        newest=frames,
        past=past_frames,
        size=size,
        quality=quality,
        look=look and look.value,
    )
    return policy


def changed(base: Any, **changes: Any) -> Any:
    import msgspec

    return msgspec.structs.replace(
        base, **{name: value for name, value in changes.items() if value is not None}
    )


def _provider_options(pairs: list[str], base: dict[str, Any]) -> dict[str, Any]:
    """`a.b=1` is `{"a": {"b": 1}}`. A bare word is a string."""
    options: dict[str, Any] = json.loads(json.dumps(base))
    for pair in pairs:
        key, equals, text = pair.partition("=")
        *parents, last = names = key.strip().split(".")
        if not equals or not all(names) or len(names) > 16:
            raise InputError(f"--option {key[:60]!r}: write KEY=JSON, as in temperature=0")
        place = options
        for name in parents:
            if not isinstance(place.get(name), dict):
                place[name] = {}
            place = place[name]
        try:
            place[last] = json.loads(text)
        except (ValueError, RecursionError) as error:
            if text.lstrip().startswith(("{", "[", '"')):
                raise InputError(f"--option {key[:60]!r} is not valid JSON: {error}") from None
            place[last] = text
    return options
