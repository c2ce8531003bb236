"""Test visual AI assistants in a closed loop, at the speed they really have."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ivg_stream.adapters.frames import Frames
    from ivg_stream.adapters.options import AdapterOptions
    from ivg_stream.api import compare, gate, run, sweep, table
    from ivg_stream.audio.settings import VoiceSettings
    from ivg_stream.bench.config import Arm, Prices, RunConfig, StandIn
    from ivg_stream.bench.reports.summary import load_report
    from ivg_stream.common.errors import InputError, IvgStreamError
    from ivg_stream.runtime.setup import Timing
    from ivg_stream.streams.messages import Observation, Reply
    from ivg_stream.training.env import Env
    from ivg_stream.training.rewards import Rewards

__all__ = [
    "AdapterOptions", "Arm", "Env", "Frames", "InputError", "IvgStreamError", "Observation", "Prices", "Reply",
    "Rewards", "RunConfig", "StandIn", "Timing", "VoiceSettings", "compare", "gate", "load_report", "run", "sweep",
    "table",
]  # fmt: skip

# Loaded on first use, so that `ivg-stream --help` pays for none of them.
_MODULES = {
    "AdapterOptions": "adapters.options",
    "Arm": "bench.config",
    "Env": "training.env",
    "Frames": "adapters.frames",
    "InputError": "common.errors",
    "IvgStreamError": "common.errors",
    "Observation": "streams.messages",
    "Prices": "bench.config",
    "Reply": "streams.messages",
    "Rewards": "training.rewards",
    "RunConfig": "bench.config",
    "StandIn": "bench.config",
    "Timing": "runtime.setup",
    "VoiceSettings": "audio.settings",
    "load_report": "bench.reports.summary",
    **dict.fromkeys(("compare", "gate", "run", "sweep", "table"), "api"),
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
