"""The options that choose a run's episodes and how they are played, for every command that plays some."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ivg_stream.cli.model_options import changed
from ivg_stream.common.errors import InputError

if TYPE_CHECKING:
    from ivg_stream.bench.config import Prices, RunConfig
    from ivg_stream.bench.runner import Progress, Runner


class ClockChoice(StrEnum):
    virtual = "virtual"
    real = "real"


class ModeChoice(StrEnum):
    polled = "polled"
    native = "native"


class ChargeChoice(StrEnum):
    reply = "reply"
    first_sentence = "first-sentence"


class ProtocolChoice(StrEnum):
    stream = "stream"
    ivg = "ivg"


class VideoChoice(StrEnum):
    none = "none"
    failures = "failures"
    all = "all"


def _episodes(name: str, help: str, **more: Any) -> Any:
    return typer.Option(name, help=help, rich_help_panel="Episodes", **more)


def _time(name: str, help: str, **more: Any) -> Any:
    return typer.Option(name, help=help, rich_help_panel="Time", case_sensitive=False, **more)


def _running(name: str, help: str, **more: Any) -> Any:
    return typer.Option(name, help=help, rich_help_panel="Running", **more)


Names = list[str] | None
Suites = Annotated[
    Names, _episodes("--suite", "kitchen (default), home, phone, everyday or a file.", metavar="NAME")
]
Cases = Annotated[Names, _episodes("--case", "Play only this case. Repeatable.", metavar="ID")]
Personas = Annotated[
    Names, _episodes("--persona", "A persona or a file, in place of the suite's.", metavar="NAME")
]
Limit = Annotated[int | None, _episodes("--limit", "This many episodes an arm, spread evenly.", min=1)]
Repeats = Annotated[int | None, _episodes("--repeats", "Play each episode this often (1).", min=1, max=1000)]
Seed = Annotated[int | None, _episodes("--seed", "Keys every random draw (0).")]
NoMistakes = Annotated[
    bool, _episodes("--no-mistakes", "Schedule none, to show the harm that an assistant does.")
]
Worlds = Annotated[Names, _episodes("--world", "Register a world of your own.", metavar="FILE.py:NAME")]
UserModel = Annotated[str | None, _episodes("--user", "Let a language model play the user.", metavar="SPEC")]
ListenerModel = Annotated[
    str | None, _episodes("--listener", "Let a language model do the hearing.", metavar="SPEC")
]
StandInUrl = Annotated[
    str | None, _episodes("--user-base-url", "The server for those two, if not --base-url.", metavar="URL")
]

Clock = Annotated[ClockChoice | None, _time("--clock", "As fast as can be (virtual), or in real time.")]
Mode = Annotated[ModeChoice | None, _time("--mode", "Ask for each reply (polled), or let the model choose.")]
Charge = Annotated[ChargeChoice | None, _time("--charge", "Speech begins after the whole reply, or sooner.")]
Protocol = Annotated[ProtocolChoice | None, _time("--protocol", "ivg sets Interactive Visual Gym's timing.")]
InFlight = Annotated[int | None, _time("--in-flight", "Requests that may overlap (1).", min=1, max=64)]
Poll = Annotated[str | None, _time("--poll", "The least time between requests (1s).", metavar="TIME")]
Tick = Annotated[str | None, _time("--tick", "The world's step (100ms).", metavar="TIME")]
Fps = Annotated[float | None, _time("--fps", "Frames a second (2).", min=0.02, max=100)]
SpeechRate = Annotated[
    int | None, _time("--speech-rate", "Words a minute (180); 0 is instant.", min=0, max=2000)
]

Out = Annotated[
    Path | None, _running("--out", "The run's folder. The same one again resumes.", metavar="DIR")
]
Concurrency = Annotated[
    int | None, _running("--concurrency", "Episodes at once (1 if measured).", min=1, max=1000)
]
Workers = Annotated[
    int | None, _running("--workers", "Processes (all cores, if nothing is timed).", min=1, max=512)
]
Cluster = Annotated[str | None, _running("--cluster", "A Dask scheduler to play on.", metavar="ADDRESS")]
Video = Annotated[
    VideoChoice | None, _running("--video", "Which episodes get an MP4 (none).", case_sensitive=False)
]
Price = Annotated[str | None, _running("--price", "For a million tokens.", metavar="INPUT,OUTPUT[,CACHED]")]
MaxCost = Annotated[
    float | None, _running("--max-cost", "Stop, resumably, before the run costs more.", min=0)
]


def read_prices(text: str | None) -> "Prices | None":
    import msgspec

    from ivg_stream.bench.config import Prices

    if text is None:
        return None
    try:
        numbers = [float(part.strip().lstrip("$€£")) for part in text.split(",")]
        return msgspec.convert(
            dict(zip(Prices.__struct_fields__[: max(2, len(numbers))], numbers, strict=True)), Prices
        )
    except ValueError:
        raise InputError(f"--price {text[:40]!r}: write it like 2.5,10 or 2.5,10,0.25") from None


def with_timing(
    config: "RunConfig", tick: str | None, poll: str | None, fps: float | None, speech_rate: int | None
) -> "RunConfig":
    from ivg_stream.common.durations import parse_duration

    timing = config.timing_in_force()
    tick_ms = timing.tick_ms if tick is None else round(parse_duration(tick))
    poll_ms = None if poll is None else round(parse_duration(poll, tick_ms))
    frame_ms = round(1000 / fps) if fps else None
    timing = changed(
        timing, tick_ms=tick_ms, poll_ms=poll_ms, frame_ms=frame_ms, words_per_minute=speech_rate
    )
    return changed(config, timing=timing)  # type: ignore[no-any-return]


def new_run_folder() -> Path:
    from datetime import datetime
    from itertools import count

    stamp = datetime.now().strftime("%Y-%m-%d-%H%M%S")
    names = (Path("runs", stamp + (f"-{number}" if number > 1 else "")) for number in count(1))
    return next(path for path in names if not path.exists())


def play_with_progress(runner: "Runner", out: Path) -> "Progress":
    """Shows a bar on a terminal, and an occasional line elsewhere. Ctrl-C exits with status 130."""
    import sys
    import time

    from rich import progress as bars
    from rich.console import Console

    from ivg_stream.common.text import for_terminal

    console, began, told = Console(stderr=True), time.monotonic(), set[str]()
    columns = (bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeElapsedColumn(), bars.TextColumn("left"),
               bars.TimeRemainingColumn(), bars.TextColumn("{task.description}"))  # fmt: skip
    bar = bars.Progress(*columns, console=console, disable=not console.is_terminal, refresh_per_second=2)
    task, last_line = bar.add_task("", total=runner.progress.planned), began

    def say(text: str) -> None:
        print(for_terminal(text), file=sys.stderr)

    def show(progress: "Progress") -> None:
        nonlocal last_line
        spent = [f"{progress.tokens:,} tokens"] * bool(progress.tokens) + [
            f"cost {progress.cost:.2f}"
        ] * bool(progress.cost)
        status = ", ".join([*spent, *[f"{progress.void} void"] * bool(progress.void)])
        bar.update(task, completed=progress.finished, description=status)
        for note in [note for note in progress.notes if note not in told][: max(0, 20 - len(told))]:
            told.add(note)
            say(note)
        if not console.is_terminal and time.monotonic() - last_line > 15:
            last_line = time.monotonic()
            say(f"{progress.finished}/{progress.planned} episodes after {last_line - began:.0f} s {status}")

    say(f"Playing {runner.progress.planned} episode{'s' * (runner.progress.planned != 1)} into {out}")
    try:
        with bar:
            show(runner.run(out, show))
    except KeyboardInterrupt:
        say(f"Stopped. Finished episodes are kept: resume with the same command and --out {out}")
        raise typer.Exit(130) from None
    return runner.progress
