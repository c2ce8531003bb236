"""What a sweep plays: every combination of some of `run`'s flags, or each arm at a series of delays."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

from msgspec import structs

from ivg_stream.adapters.registry import public_spec
from ivg_stream.bench.arms import usual_latency
from ivg_stream.bench.config import Arm, RunConfig
from ivg_stream.bench.lab.sweep import DEFAULT_LATENCIES
from ivg_stream.bench.runner import Runner
from ivg_stream.bench.store import safe_name
from ivg_stream.cli.option_groups import OF_THE_WHOLE_RUN, flag_values, overlaid, read_flags, usual_values
from ivg_stream.cli.run_options import RunOptions
from ivg_stream.common.errors import InputError
from ivg_stream.common.text import unknown
from ivg_stream.latency.specs import parse_latency, split_specs

MOST_COMBINATIONS = 256
LONGEST_NAME = 200
_ON, _OFF = ("true", "yes", "on", "1"), ("false", "no", "off", "0")

Vary = Mapping[str, Sequence[str]]


def read_vary(texts: Sequence[str]) -> Vary:
    """Values are parted by commas, or by semicolons if there are any."""
    vary: dict[str, list[str]] = {}
    for text in texts:
        name, equals, rest = text.partition("=")
        if not equals:
            raise InputError(f"--vary {text[:60]!r}: write it like fps=1,2,4")
        name = flag_name(name)
        separator = ";" if ";" in rest else ","
        values = split_specs(rest) if (name, separator) == ("latency", ",") else rest.split(separator)
        vary.setdefault(name, []).extend(filter(None, map(str.strip, values)))
    return vary


def flag_name(text: str) -> str:
    """`option.KEY` keeps its key as it is written."""
    flag, dot, key = text.strip().lstrip("-").partition(".")
    return flag.lower().replace("_", "-") + dot + key


def sweep_runner(options: RunOptions, vary: Vary, base: RunConfig | None = None) -> Runner:
    """`options` and the varied flags override `base`, as they would a config file."""
    latencies = [spec for each in options.latency or () for spec in split_specs(each)]
    if not vary:
        return Runner(_at_each_delay(replace(options, latency=None).run_config(base), latencies))
    options = replace(options, latency=latencies or None)
    vary = {name: list(dict.fromkeys(values)) for name, values in vary.items()}
    _check(options, vary)
    # Several models or latencies are one more thing that varies.
    given = {name: list(dict.fromkeys(getattr(options, name) or ())) for name in ("model", "latency")}
    several = {name: values for name, values in given.items() if len(values) > 1}
    options, vary = replace(options, **dict.fromkeys(several)), several | vary  # type: ignore[arg-type]
    if math.prod(map(len, vary.values())) > MOST_COMBINATIONS:
        raise InputError(f"a sweep is limited to {MOST_COMBINATIONS} combinations")
    configs, varied = [], {}
    for values in product(*vary.values()):
        chosen = dict(zip(vary, values, strict=True))
        config = overlaid(options, _as_flags(chosen)).run_config(base)
        shown = {name: public_spec(value) for name, value in chosen.items()}
        arms = []
        for arm in config.arms:
            arms.append(structs.replace(arm, name=_name(arm, shown)))
            varied[arms[-1].name] = ({"arm": _name(arm, {})} if len(config.arms) > 1 else {}) | shown
        configs.append(structs.replace(config, arms=tuple(arms)))
    return Runner(*configs, varied=varied)


def _check(options: RunOptions, vary: Vary) -> None:
    given = flag_values(options)
    for name, values in vary.items():
        if name in OF_THE_WHOLE_RUN:
            raise InputError(f"--{name} is for the whole run, and cannot be varied")
        if name in ("header", "query"):
            raise InputError(
                f"--{name} may hold a key, which an arm's name would show: give named arms in --config"
            )
        if name not in given and not name.startswith("option."):
            raise InputError(f"--vary: {unknown('flag', name, given.keys() - OF_THE_WHOLE_RUN)}")
        if not values:
            raise InputError(f"--vary {name} has no values: write it like fps=1,2,4")
        if name != "option" and given.get(name) is not None and given.get(name) is not False:
            raise InputError(f"--{name} is both given and varied: put all its values in --vary")


def _as_flags(chosen: Mapping[str, str]) -> RunOptions:
    usual, arguments = usual_values(RunOptions), []
    for name, value in chosen.items():
        if name.startswith("option."):
            arguments.append(f"--option={name.removeprefix('option.')}={value}")
        elif usual[name] is not False:
            arguments.append(f"--{name}={value}")
        elif value.lower() in _ON:
            arguments.append(f"--{name}")
        elif value.lower() not in _OFF:
            raise InputError(f"--{name} is a switch: write --vary {name}=off,on")
    return read_flags(RunOptions, arguments)


def _name(arm: Arm, values: Mapping[str, str]) -> str:
    """Like any arm's, it ends in its latency."""
    latency = arm.latency or usual_latency(arm.model)
    assistant = arm.name.removesuffix(f"@{latency}") or public_spec(arm.model)
    settings = (f"{name}={value}" for name, value in values.items() if name not in ("model", "latency"))
    name = f"{' '.join([assistant, *settings])}@{latency}"
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 10]}… {safe_name(name)[-8:]}"


def _at_each_delay(config: RunConfig, specs: Sequence[str]) -> RunConfig:
    """Each arm at each delay, and `silent`."""
    delays: dict[float, str] = {}
    for spec in (*(specs or DEFAULT_LATENCIES), "0s"):
        delay_ms = parse_latency(spec, config.timing_in_force().tick_ms, config.protocol == "ivg").fixed_ms
        if delay_ms is None:
            raise InputError(
                f"a latency budget takes fixed delays such as 2s, not {spec[:60]!r}: use --vary latency=… for others"
            )
        delays.setdefault(delay_ms, spec)
    if len(delays) < 2:
        raise InputError("a sweep needs a delay above 0s")
    arms = [
        structs.replace(arm, latency=delays[ms], name=arm.name and f"{arm.name}@{delays[ms]}")
        for arm in config.arms
        if arm.model != "silent"
        for ms in sorted(delays)
    ]
    if not arms:
        raise InputError("`silent` is what a sweep measures against, and has no budget: name another model")
    return structs.replace(config, arms=(*arms, Arm("silent")))
