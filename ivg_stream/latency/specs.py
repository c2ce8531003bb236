"""Reads a latency from its one-line spec."""

import re
from collections.abc import Callable, Mapping

from ivg_stream.common.durations import parse_duration
from ivg_stream.common.errors import InputError
from ivg_stream.common.text import unknown
from ivg_stream.latency.links import Rates
from ivg_stream.latency.rate_traces import read_rates
from ivg_stream.latency.stages import (
    Declared,
    Downlink,
    Fixed,
    Latency,
    LatencyStage,
    Lognormal,
    Loss,
    Measured,
    TokenRate,
    Trace,
    Uplink,
)
from ivg_stream.latency.traces import read_trace

MAX_STAGES = 16
PROFILES = {
    "mmduet2": (600, 700),
    "muse-glimmer": (1500, 2100),
    "qwen3.8-27b": (2100, 3900),
    "gemini-3.8-live": (2200, 2900),
    "gemini-3.8-flash": (3400, 6900),
    "gpt-realtime-2.1": (4400, 7100),
    "gpt-6-astra": (6800, 8800),
    "gemini-3.1-pro": (9500, 15300),
}
"""Median and p90 reply times in ms, as Interactive Visual Gym published them for its cooking world."""
_EXAMPLES = {
    "lognormal": "lognormal:3.4s,6.9s",
    "trace": "trace:FILE",
    "tokens": "tokens:400ms,60",
    "profile": "profile:gemini-3.8-flash",
    "uplink": "uplink:2Mbps",
    "downlink": "downlink:2Mbps",
    "loss": "loss:2%",
}
_AMOUNT = re.compile(r"(\d{1,12}(?:\.\d{0,12})?|\.\d{1,12})\s*(.*)")
_BIT_RATES = {"bps": 1, "kbps": 1e3, "Kbps": 1e3, "mbps": 1e6, "Mbps": 1e6, "gbps": 1e9, "Gbps": 1e9}

_ONCE: dict[str, type[Measured | Declared]] = {"measured": Measured, "declared": Declared}
LINK_PREFIX = "link:"

Traces = Callable[[str], tuple[float, ...]]
"""Gives the figures of a trace, by its name: what follows `trace:`, after `link:` if it holds a link's rates."""


def from_file(name: str, warn: Callable[[str], object] = lambda _: None) -> tuple[float, ...]:
    """Delays, or for a link each span's length followed by its rate."""
    if name.startswith(LINK_PREFIX):
        return tuple(figure for span in read_rates(name.removeprefix(LINK_PREFIX)) for figure in span)
    trace = read_trace(name)
    for note in trace.notes:
        warn(f"trace:{name}: {note}")
    return trace.delays_ms


def parse_latency(
    spec: str, tick_ms: int = 100, bare_ticks: bool = False, traces: Traces = from_file
) -> Latency:
    """`bare_ticks` reads a bare whole number as ticks, as the published protocol does."""
    parts = [part.strip() for part in spec.split("+")]
    try:
        if len(parts) > MAX_STAGES:
            raise InputError(f"more than the limit of {MAX_STAGES} stages")
        latency = Latency(*(_stage(part, tick_ms, bare_ticks, traces) for part in parts))
        for name, kind in _ONCE.items():
            if sum(isinstance(stage, kind) for stage in latency.stages) > 1:
                raise InputError(f"`{name}` can be charged only once")
    except InputError as error:
        raise InputError(f"latency {spec[:120]!r}: {error}") from None
    return latency


def split_specs(text: str) -> list[str]:
    """Splits a list of specs at its commas, but not at those between one stage's arguments."""
    specs: list[str] = []
    for piece in map(str.strip, text.split(",")):
        first = piece.partition("+")[0].strip().lower()
        is_argument = first[:1].isalpha() and ":" not in first and first not in _ONCE
        last = specs[-1].rpartition("+")[2].strip().lower() if specs else ""
        if ":" in last and (is_argument or (last.startswith(("lognormal", "tokens")) and "," not in last)):
            specs[-1] += f",{piece}"
        else:
            specs.append(piece)
    return specs


def _stage(text: str, tick_ms: int, bare_ticks: bool, traces: Traces) -> LatencyStage | Uplink | Downlink:
    name, _, rest = text.partition(":")
    name = name.strip().lower()
    if text.lower() in _ONCE:
        return _ONCE[name]()
    if not name[:1].isalpha():
        if re.search(r"[a-z]\s*,", name):
            raise InputError("it names several delays: give --latency once for each")
        return Fixed(parse_duration(f"{text}t" if bare_ticks and text.isdigit() else text, tick_ms))
    if name not in _EXAMPLES:
        raise InputError(unknown("stage", name, [*_ONCE, "a duration such as 2.4s", *_EXAMPLES.values()]))
    match name, [argument.strip() for argument in rest.split(",")]:
        case "trace", _:
            return Trace(traces(rest.strip()))
        case "lognormal", [median, p90]:
            median_ms, p90_ms = parse_duration(median, tick_ms), parse_duration(p90, tick_ms)
            if not 0 < median_ms <= p90_ms:
                raise InputError("the median must be above zero, and the p90 no less than the median")
            return Lognormal(median_ms, p90_ms)
        case "profile", [profile]:
            key = re.sub(r"[\s_]+", "-", profile.lower())
            if key not in PROFILES:
                raise InputError(unknown("profile", profile, PROFILES))
            return Lognormal(*PROFILES[key])
        case "tokens", [first, rate] if per_second := _amount(rate, {"": 1}):
            return TokenRate(parse_duration(first, tick_ms), per_second)
        case "uplink", [*rate, policy] if rate and policy.lower() in ("queue", "drop"):
            if rates := _rates(rest.rpartition(",")[0], traces):
                return Uplink(rates, policy.lower() == "drop")
        case "uplink" | "downlink", _ if rates := _rates(rest, traces):
            return Uplink(rates) if name == "uplink" else Downlink(rates)
        case "loss", [share] if (percent := _amount(share, {"%": 1})) is not None and percent <= 100:
            return Loss(percent / 100)
    others = {"uplink": ", uplink:2Mbps,drop or uplink:trace:FILE", "downlink": " or downlink:trace:FILE"}
    raise InputError(f"write it like {_EXAMPLES[name]}{others.get(name, '')}")


def _rates(text: str, traces: Traces) -> Rates | None:
    kind, _, file = text.partition(":")
    if kind.strip().lower() == "trace" and file.strip():
        figures = traces(LINK_PREFIX + file.strip())
        return Rates(figures[::2], figures[1::2])
    bits_per_second = _amount(text.strip(), _BIT_RATES) or 0
    return Rates([1000], [bits_per_second]) if bits_per_second >= 1 else None


def _amount(text: str, units: Mapping[str, float]) -> float | None:
    match = _AMOUNT.fullmatch(text)
    return float(match[1]) * units[match[2]] if match and match[2] in units else None
