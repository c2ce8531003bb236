"""Checks a run's arms, and fills in what was left to default."""

from typing import TypeVar

import structlog
from msgspec.structs import replace

from ivg_stream.adapters.registry import (
    CONTROLS,
    check_spec,
    check_text_spec,
    check_voice_spec,
    public_spec,
    recorded_options,
    with_address,
)
from ivg_stream.audio.downloads import require_extra
from ivg_stream.bench.config import Arm, RunConfig, StandIn
from ivg_stream.bench.manifest import Rules
from ivg_stream.common.errors import InputError
from ivg_stream.latency.specs import from_file, parse_latency
from ivg_stream.latency.stages import Latency, Measured

HasModel = TypeVar("HasModel", Arm, StandIn)


def latency_of(arm: Arm, rules: Rules) -> Latency:
    """Reads no file: a trace's delays are in the rules."""

    def stored(name: str) -> tuple[float, ...]:
        if not rules.traces.get(name):
            raise InputError("the run does not hold that trace's delays")
        return rules.traces[name]

    return parse_latency(arm.latency, rules.timing.tick_ms, rules.protocol == "ivg", stored)


def make_rules(config: RunConfig) -> Rules:
    timing = config.timing_in_force()
    for stand_in in filter(None, (config.user, config.listener)):
        check_text_spec(stand_in.model, stand_in.adapter)
    user, listener = (as_stored(each) if each else None for each in (config.user, config.listener))
    if voice := config.voice_in_force():
        require_extra()
        if not timing.words_per_minute:
            raise InputError(
                "with --voice, speech takes its true time: leave out --speech-rate 0 and --protocol ivg"
            )
    traces = _read_traces(config)
    return Rules(config.seed, timing, config.protocol, config.no_mistakes, user, listener, traces, voice)


def _read_traces(config: RunConfig) -> dict[str, tuple[float, ...]]:
    traces: dict[str, tuple[float, ...]] = {}

    def read(name: str) -> tuple[float, ...]:
        if name not in traces:
            traces[name] = from_file(name, structlog.get_logger().warning)
        return traces[name]

    for arm in config.arms:
        if arm.latency:
            parse_latency(arm.latency, config.timing_in_force().tick_ms, config.protocol == "ivg", read)
    return traces


def usual_latency(model: str) -> str:
    return "0s" if model in CONTROLS else "measured"


def complete_arms(config: RunConfig, rules: Rules) -> tuple[Arm, ...]:
    arms: dict[str, Arm] = {}
    for given in config.arms:
        latency = given.latency or usual_latency(given.model)
        arm = replace(given, latency=latency, name=given.name or f"{public_spec(given.model)}@{latency}")
        _check(arm, rules)
        if arms.setdefault(arm.name, arm) != arm:
            raise InputError(f"two different arms are named {arm.name!r}: give each its own `name`")
    return tuple(arms.values())


def with_current_address(given: HasModel) -> HasModel:
    return replace(given, adapter=with_address(given.model, given.adapter))


def as_stored(given: HasModel) -> HasModel:
    """With its prompt and address filled in, and without credentials."""
    spec = given.model
    return replace(given, model=public_spec(spec), adapter=recorded_options(spec, given.adapter))


def _check(arm: Arm, rules: Rules) -> None:
    stages = latency_of(arm, rules).stages
    if arm.mode == "native":
        if arm.model in CONTROLS:
            raise InputError(f"the control {arm.model!r} is always polled: leave out --mode native")
        if arm.clock != "real" or len(stages) > 1 or not isinstance(stages[0], Measured):
            raise InputError("--mode native needs --clock real and --latency measured")
    if arm.clock == "real" and (rules.user or rules.listener):
        raise InputError("--user and --listener need the virtual clock, which can wait for their models")
    if arm.model not in CONTROLS:
        check_voice_spec(arm.model, arm.mode, bool(rules.voice))
        check_spec(arm.model, arm.adapter, arm.mode)
