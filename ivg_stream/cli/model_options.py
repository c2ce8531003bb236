"""The options that every command which reaches a model shares. One that is not given changes nothing."""

import copy
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

from ivg_stream.cli.option_groups import panel
from ivg_stream.common.errors import InputError

if TYPE_CHECKING:
    from msgspec import Struct

    from ivg_stream.adapters.frames import Frames
    from ivg_stream.adapters.options import AdapterOptions

S = TypeVar("S", bound="Struct")
_model, _frames = panel("Reaching the model"), panel("Frames")


@dataclass
class EndpointOptions:
    """For any model, a judge included."""

    base_url: Annotated[str | None, _model("The server's address.", metavar="URL")] = None
    key_env: Annotated[str | None, _model("The key's variable, if not the usual one.", metavar="NAME")] = None
    timeout: Annotated[str | None, _model("The longest wait for one reply (60s).", metavar="TIME")] = None
    retries: Annotated[
        int | None, _model("Retries after a passing fault (4).", min=0, max=20, metavar="N")
    ] = None
    max_tokens: Annotated[
        int | None,
        _model("Tokens for one reply, thinking included (2048).", min=1, max=1_000_000, metavar="N"),
    ] = None
    option: Annotated[
        list[str] | None, _model("For the provider, as in temperature=0. Repeatable.", metavar="KEY=JSON")
    ] = None
    header: Annotated[
        list[str] | None,
        _model("An extra header; ${VAR} reads a variable. Repeatable.", metavar="'NAME: VALUE'"),
    ] = None
    query: Annotated[
        list[str] | None, _model("An extra query parameter. Repeatable.", metavar="NAME=VALUE")
    ] = None

    def adapter(self, base: "AdapterOptions | None" = None) -> "AdapterOptions":
        from ivg_stream.adapters.options import AdapterOptions

        base = base or AdapterOptions()
        return changed(
            base, base_url=self.base_url, key_env=self.key_env, timeout_ms=self._timeout_ms(),
            retries=self.retries, max_tokens=self.max_tokens,
            provider=_provider_options(self.option or [], base.provider),
            headers=base.headers | _named_values("--header", self.header, "'NAME: VALUE'"),
            query=base.query | _named_values("--query", self.query, "NAME=VALUE"),
        )  # fmt: skip

    def _timeout_ms(self) -> int | None:
        from ivg_stream.common.durations import parse_duration

        if self.timeout is None:
            return None
        # Unlike a latency, a timeout is never meant in ticks, and other tools take it in seconds.
        bare = re.fullmatch(r"[0-9.]+", self.timeout)
        if not (timeout_ms := round(parse_duration(f"{self.timeout}s" if bare else self.timeout))):
            raise InputError("--timeout must be at least 1ms")
        return timeout_ms


@dataclass
class AssistantOptions(EndpointOptions):
    prompt: Annotated[
        Path | None, _model("A prompt template; `doctor --show-prompt` prints ours.", metavar="FILE")
    ] = None
    memory: Annotated[bool, _model("Let the model keep a hidden note from turn to turn.", "--memory")] = False
    no_stream: Annotated[bool, _model("Ask for whole replies, not streamed ones.", "--no-stream")] = False

    def adapter(self, base: "AdapterOptions | None" = None) -> "AdapterOptions":
        from ivg_stream.common.files import read_text

        prompt = self.prompt and read_text(self.prompt, 2**20)
        stream = False if self.no_stream else None
        return changed(super().adapter(base), prompt=prompt, memory=self.memory or None, stream=stream)


@dataclass
class FrameCounts:
    frames: Annotated[
        int | None, _frames("The newest frames in a request (4).", min=1, max=100, metavar="N")
    ] = None
    past_frames: Annotated[
        int | None, _frames("More, spread over the past (0).", min=0, max=100, metavar="N")
    ] = None

    def chosen(self, base: "Frames | None" = None) -> "Frames":
        from ivg_stream.adapters.frames import Frames

        return changed(base or Frames(), newest=self.frames, past=self.past_frames)


@dataclass
class FrameOptions(FrameCounts):
    frame_size: Annotated[str | None, _frames("In pixels, as in 640x360.", metavar="WxH")] = None
    quality: Annotated[int | None, _frames("JPEG quality (80).", min=1, max=100, metavar="N")] = None
    look: Annotated[
        Literal["clear", "blurred", "blank", "text"] | None,
        _frames("Spoil the frames, or send the scene as text (clear).", case_sensitive=False),
    ] = None

    def chosen(self, base: "Frames | None" = None) -> "Frames":
        return changed(super().chosen(base), size=self._size(), quality=self.quality, look=self.look)

    def _size(self) -> tuple[int, int] | None:
        if (text := self.frame_size) is None:
            return None
        match = re.fullmatch(r"\s*(\d{1,4})\s*[xX×,]\s*(\d{1,4})\s*", text)
        size = (int(match[1]), int(match[2])) if match else (0, 0)
        if not 16 <= min(size) <= max(size) <= 4096:
            raise InputError(f"--frame-size {text[:40]!r}: write it like 640x360, each side 16 to 4096")
        return size


def changed(base: S, **changes: Any) -> S:
    """A copy with each change that is not None."""
    import msgspec

    return msgspec.structs.replace(
        base, **{name: value for name, value in changes.items() if value is not None}
    )


def _named_values(flag: str, pairs: list[str] | None, form: str) -> dict[str, str]:
    """The message leaves out what was typed, which may be a key."""
    found = [re.fullmatch(r"\s*([^\s:=]+)\s*[:=](.*)", pair, re.DOTALL) for pair in pairs or ()]
    if not all(found):
        raise InputError(f"write each {flag} as {form}")
    return {pair[1]: pair[2].strip() for pair in found if pair}


def _provider_options(pairs: list[str], base: dict[str, Any]) -> dict[str, Any]:
    """`a.b=1` is `{"a": {"b": 1}}`. A bare word is a string."""
    options: dict[str, Any] = copy.deepcopy(base)
    given: dict[str, str] = {}
    for pair in pairs:
        key, equals, text = pair.partition("=")
        *parents, last = names = key.strip().split(".")
        if not equals or not all(names) or len(names) > 16:
            raise InputError(f"--option {key[:60]!r}: write KEY=JSON, as in temperature=0")
        if given.setdefault(key.strip(), text) != text:
            raise InputError(
                f"--option {key[:60]!r} is given twice. To play each, use `sweep --vary option.{key[:60]}=A,B`"
            )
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
