"""The lab's commands as functions. Each blocks, and works inside a notebook too."""

import json
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import get_args

from msgspec.structs import replace

from ivg_stream.bench.config import RunConfig, read_config, with_timing_of_protocol
from ivg_stream.bench.gate.checking import Gate, check_run
from ivg_stream.bench.lab import compare as comparing
from ivg_stream.bench.lab.compared_arms import arms_of, find_arm
from ivg_stream.bench.lab.sweep import Sweep
from ivg_stream.bench.pages.analysis import analyse_run
from ivg_stream.bench.reports.shapes import Report
from ivg_stream.bench.reports.sheets import RowKind, as_rows
from ivg_stream.bench.reports.summary import load_report
from ivg_stream.bench.runner import Runner
from ivg_stream.bench.scores.runs import score_run
from ivg_stream.bench.videos import write_videos
from ivg_stream.cli.option_groups import read_flags
from ivg_stream.cli.report import write_run_page
from ivg_stream.cli.run_options import RunOptions
from ivg_stream.cli.sweep import read_target
from ivg_stream.cli.varying import flag_name, read_vary, sweep_runner
from ivg_stream.common.errors import InputError
from ivg_stream.common.text import unknown

Folder = str | PathLike[str]
Texts = str | Iterable[str]


def run(config: RunConfig | str | PathLike[str], out: Folder) -> Report:
    """Play or resume a run, from a config or its YAML file."""
    return load_report(_play(Runner(_config(config)), out))


def sweep(
    config: RunConfig | str | PathLike[str],
    out: Folder,
    vary: Mapping[str, Iterable[object]] | None = None,
    *,
    latency: Texts = (),
    target: float | str | None = None,
) -> Sweep:
    """Play or resume every combination of the flags in `vary`, or without any, a series of fixed delays."""
    bar = read_target(None if target is None else str(target))
    flags: dict[str, list[str]] = {}
    for name, values in (vary or {}).items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            (values,) = read_vary([f"{name}={values}"]).values()
        flags.setdefault(flag_name(name), []).extend(_as_typed(name, value) for value in values)
    options = read_flags(RunOptions, [f"--latency={spec}" for spec in _texts(latency)])
    folder = _play(sweep_runner(options, flags, _config(config)), out)
    analysis = analyse_run(score_run(folder), bar)
    write_run_page(analysis, folder)
    return analysis.sweep


def compare(*folders: Folder, baseline: str | None = None) -> comparing.Comparison:
    """The arms of these runs, paired on the episodes that they share. `baseline` is an arm's id."""
    arms = arms_of([score_run(folder) for folder in dict.fromkeys(map(Path, folders))])
    return comparing.compare(arms, baseline=find_arm(arms, baseline) if baseline else None)


def gate(
    folder: Folder,
    require: Texts = (),
    *,
    baseline: Folder | None = None,
    max_drop: Texts = (),
    max_rise: Texts = (),
    arm: Texts = (),
) -> Gate:
    """Each argument is written as for the command's flag of that name."""
    earlier = None if baseline is None else Path(baseline)
    return check_run(Path(folder), _texts(require), earlier, _texts(max_drop), _texts(max_rise), _texts(arm))


def table(folder: Folder, rows: RowKind = "episodes") -> list[dict[str, object]]:
    """One flat dict a row, as `pandas.DataFrame` takes them."""
    if rows not in get_args(RowKind):
        raise InputError(unknown("kind of row", str(rows), get_args(RowKind)))
    head, found = as_rows(load_report(folder), rows, Path(folder))
    return [{name: row.get(name) for name in head} for row in found]


def _config(config: RunConfig | str | PathLike[str]) -> RunConfig:
    config = with_timing_of_protocol(config) if isinstance(config, RunConfig) else read_config(Path(config))
    # A worker process imports the main script again, which would start the run again in each.
    return config if config.workers else replace(config, workers=1)


def _play(runner: Runner, out: Folder) -> Path:
    folder = Path(out).absolute()
    runner.run(Path(out))
    for _ in write_videos(folder, runner.config.video):
        pass
    return folder


def _texts(given: Texts) -> list[str]:
    return [given] if isinstance(given, str) else list(map(str, given))


def _as_typed(name: str, value: object) -> str:
    if isinstance(value, bool | None) or (
        name.startswith("option.") and isinstance(value, list | tuple | dict)
    ):
        return json.dumps(value)
    if isinstance(value, tuple | list):
        return ("x" if flag_name(name) == "frame-size" else ",").join(map(str, value))
    return str(value)
