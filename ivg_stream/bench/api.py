"""Starting a run from Python."""

from os import PathLike
from pathlib import Path

from msgspec.structs import replace

from ivg_stream.bench.config import RunConfig, read_config, with_timing_of_protocol
from ivg_stream.bench.filming import film_run
from ivg_stream.bench.reports.shapes import Report
from ivg_stream.bench.reports.summary import load_report
from ivg_stream.bench.runner import Runner


def run(config: RunConfig | str | PathLike[str], out: str | PathLike[str]) -> Report:
    """Play or resume a run, from a config or its YAML file. It blocks, and works inside a notebook too."""
    config = with_timing_of_protocol(config) if isinstance(config, RunConfig) else read_config(Path(config))
    # A worker process imports the main script again, which would start the run again in each.
    runner = Runner(config if config.workers else replace(config, workers=1))
    runner.run(Path(out))
    for _ in film_run(Path(out), config.video):
        pass
    return load_report(Path(out))
