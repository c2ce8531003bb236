"""A run, as a config file or a program describes it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from ivg_stream.adapters.frames import Frames
from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.protocol import Mode, Usage
from ivg_stream.audio.settings import VoiceSettings
from ivg_stream.common.files import parse_yaml, read_text
from ivg_stream.common.text import folded
from ivg_stream.runtime.setup import IVG_TIMING, Clock, Timing

Count = Annotated[int, Meta(ge=1, le=1_000_000)]
Price = Annotated[float, Meta(ge=0, le=1e9)]
Video = Literal["none", "failures", "all"]


class Prices(Struct, frozen=True, forbid_unknown_fields=True):
    """For a million tokens, in any one currency."""

    input: Price
    output: Price
    cached: Price | None = None

    def cost(self, usage: Usage) -> float:
        cached = self.input if self.cached is None else self.cached
        fresh = usage.input - usage.cached
        return (fresh * self.input + usage.cached * cached + usage.output * self.output) / 1e6


class Arm(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One model under one latency."""

    model: str
    latency: str = ""
    """Empty is `measured` for a model, and `0s` for a control."""
    name: Annotated[str, Meta(max_length=200)] = ""
    clock: Clock = "virtual"
    mode: Mode = "polled"
    charge: Literal["reply", "first-sentence"] = "reply"
    in_flight: Annotated[int, Meta(ge=1, le=64)] | None = None
    frames: Frames = Frames()
    adapter: AdapterOptions = AdapterOptions()
    prices: Prices | None = None


class StandIn(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A language model that plays the user, or does their hearing."""

    model: str
    adapter: AdapterOptions = AdapterOptions()
    prices: Prices | None = None


class RunConfig(Struct, frozen=True, forbid_unknown_fields=True):
    arms: Annotated[tuple[Arm, ...], Meta(min_length=1, max_length=1000)]
    version: Literal[1] = 1
    suites: Annotated[tuple[str, ...], Meta(min_length=1)] = ("kitchen",)
    cases: tuple[str, ...] = ()
    personas: tuple[str, ...] = ()
    limit: Count | None = None
    repeats: Annotated[int, Meta(ge=1, le=1000)] = 1
    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] = 0
    no_mistakes: bool = False
    protocol: Literal["stream", "ivg"] = "stream"
    timing: Timing | None = None
    """None is the protocol's own."""
    user: StandIn | None = None
    listener: StandIn | None = None
    worlds: tuple[str, ...] = ()
    """Worlds to register first, each as FILE.py:NAME or MODULE:NAME."""
    concurrency: Annotated[int, Meta(ge=1, le=1000)] | None = None
    workers: Annotated[int, Meta(ge=1, le=512)] | None = None
    cluster: str = ""
    video: Video = "none"
    max_cost: Price | None = None
    voice: VoiceSettings | bool = False
    """True is the usual settings."""

    def voice_in_force(self) -> VoiceSettings | None:
        return VoiceSettings() if self.voice is True else self.voice or None

    def timing_in_force(self) -> Timing:
        return self.timing or (IVG_TIMING if self.protocol == "ivg" else Timing())


def with_timing_of_protocol(config: RunConfig, named: Iterable[str] | None = None) -> RunConfig:
    """Keeps the `named` fields of its timing, or else those that differ from a plain `Timing()`."""
    if config.timing is None:
        return config
    given, usual = asdict(config.timing), asdict(Timing())
    named = [name for name in given if given[name] != usual[name]] if named is None else named
    timing = replace(config, timing=None).timing_in_force()
    return replace(config, timing=replace(timing, **{name: given[name] for name in named}))


class _NamedTiming(Struct):
    timing: dict[str, object] = {}


def read_config(path: Path, protocol: Literal["stream", "ivg"] | None = None) -> RunConfig:
    """A suite or persona file is looked for beside the config file first. `protocol` overrides the file's."""
    text = read_text(path)
    config = parse_yaml(text, RunConfig, str(path))
    written = parse_yaml(text, _NamedTiming, str(path)).timing
    named = [folded(name) for name, value in written.items() if value is not None]
    config = with_timing_of_protocol(replace(config, protocol=protocol or config.protocol), named)

    def beside(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(str(path.parent / name) if (path.parent / name).is_file() else name for name in names)

    return replace(config, suites=beside(config.suites), personas=beside(config.personas))
