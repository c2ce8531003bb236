"""The options that choose a run's episodes and how they are played, for every command that plays some."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ivg_stream.cli.model_options import AssistantOptions, EndpointOptions, FrameOptions, changed
from ivg_stream.cli.option_groups import panel
from ivg_stream.cli.voice_options import VoiceOptions
from ivg_stream.common.errors import InputError

if TYPE_CHECKING:
    from ivg_stream.bench.config import Arm, Prices, RunConfig, StandIn
    from ivg_stream.runtime.setup import Timing

_episodes, _time, _running = panel("Episodes"), panel("Time", case_sensitive=False), panel("Running")

Names = list[str] | None
Suites = Annotated[
    Names,
    _episodes(
        "kitchen (default), home, phone, workshop, everyday, kitchen-hard, everyday-hard or a file.",
        metavar="NAME",
    ),
]
Cases = Annotated[Names, _episodes("Only this case. Repeatable.", metavar="ID")]
Personas = Annotated[Names, _episodes("A persona or a file, in place of the suite's.", metavar="NAME")]
Worlds = Annotated[Names, _episodes("Register a world of your own.", metavar="FILE.py:NAME")]
Clock = Annotated[Literal["virtual", "real"] | None, _time("As fast as can be (virtual), or in real time.")]
Mode = Annotated[
    Literal["polled", "native"] | None, _time("Ask for each reply (polled), or let the model choose.")
]
Out = Annotated[Path | None, _running("The run's folder. The same one again resumes.", metavar="DIR")]
Video = Annotated[
    Literal["none", "failures", "all"] | None,
    _running("Which episodes get an MP4 (none).", case_sensitive=False),
]
Price = Annotated[str | None, _running("For a million tokens.", metavar="INPUT,OUTPUT[,CACHED]")]
_MODEL = (
    "silent, oracle, nag, reciter, watcher, ws://HOST:PORT, openai/NAME, FILE.py:NAME and more. Repeatable."
)
_LATENCY = "measured, 2.4s, lognormal:3.4s,6.9s and more. Repeatable: every model meets every latency."


@dataclass(kw_only=True)
class RunOptions:
    """What `run` and `sweep` share. Each that is given overrides the config file."""

    model: Annotated[list[str] | None, typer.Option(help=_MODEL, metavar="SPEC")] = None
    latency: Annotated[list[str] | None, typer.Option(help=_LATENCY, metavar="SPEC")] = None
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Estimate calls and cost, and play nothing.")] = (
        False
    )
    config: Annotated[
        Path | None, typer.Option(help="A YAML file of named arms; flags override it.", metavar="FILE")
    ] = None
    suite: Suites = None
    case: Cases = None
    persona: Personas = None
    limit: Annotated[
        int | None, _episodes("This many episodes an arm, spread evenly.", min=1, metavar="N")
    ] = None
    repeats: Annotated[
        int | None, _episodes("Play each episode this often (1).", min=1, max=1000, metavar="N")
    ] = None
    seed: Annotated[int | None, _episodes("Keys every random draw (0).", metavar="N")] = None
    no_mistakes: Annotated[
        bool, _episodes("Schedule none, to show the harm that an assistant does.", "--no-mistakes")
    ] = False
    world: Worlds = None
    user: Annotated[str | None, _episodes("Let a language model play the user.", metavar="SPEC")] = None
    listener: Annotated[str | None, _episodes("Let a language model do the hearing.", metavar="SPEC")] = None
    user_base_url: Annotated[
        str | None, _episodes("The server for those two, if not --base-url.", metavar="URL")
    ] = None
    clock: Clock = None
    mode: Mode = None
    charge: Annotated[
        Literal["reply", "first-sentence"] | None, _time("What must be in before speech begins (reply).")
    ] = None
    protocol: Annotated[
        Literal["stream", "ivg"] | None, _time("ivg sets Interactive Visual Gym's timing.")
    ] = None
    in_flight: Annotated[int | None, _time("Requests that may overlap (1).", min=1, max=64, metavar="N")] = (
        None
    )
    poll: Annotated[str | None, _time("The least time between requests (1s).", metavar="TIME")] = None
    tick: Annotated[str | None, _time("The world's step (100ms).", metavar="TIME")] = None
    fps: Annotated[float | None, _time("Frames a second (2).", min=0.02, max=100, metavar="N")] = None
    speech_rate: Annotated[
        int | None, _time("Words a minute (180); 0 is instant.", min=0, max=2000, metavar="N")
    ] = None
    endpoint: AssistantOptions
    frame_options: FrameOptions
    voice_options: VoiceOptions
    out: Out = None
    concurrency: Annotated[
        int | None, _running("Episodes at once (1 if measured).", min=1, max=1000, metavar="N")
    ] = None
    workers: Annotated[
        int | None, _running("Processes (all cores, if nothing is timed).", min=1, max=512, metavar="N")
    ] = None
    cluster: Annotated[str | None, _running("A Dask scheduler to play on.", metavar="ADDRESS")] = None
    video: Video = None
    price: Price = None
    max_cost: Annotated[
        float | None, _running("Stop, resumably, before the run costs more.", min=0, metavar="N")
    ] = None

    def run_config(self, base: "RunConfig | None" = None) -> "RunConfig":
        """`base` stands for a config file. Models that are given take the place of its arms."""
        from ivg_stream.bench.config import Arm, RunConfig, read_config

        base = read_config(self.config, self.protocol) if self.config else base or RunConfig(())
        if not (arms := [Arm(spec) for spec in self.model] if self.model else base.arms):
            raise InputError("name a model with --model (try --model oracle), or give --config FILE")
        if not all(spec.strip() for spec in self.latency or ()):
            raise InputError("--latency is empty: write it like 2.4s or measured")
        if self.latency:
            arms = [
                changed(arm, latency=spec, name=arm.name and f"{arm.name}@{spec}")
                for arm in arms
                for spec in self.latency
            ]
        lists = {"suites": self.suite, "cases": self.case, "personas": self.persona, "worlds": self.world}
        config = changed(
            base, arms=tuple(map(self._arm, arms)), limit=self.limit, repeats=self.repeats, seed=self.seed,
            protocol=self.protocol, user=self._stand_in(self.user), listener=self._stand_in(self.listener),
            concurrency=self.concurrency, workers=self.workers, cluster=self.cluster, max_cost=self.max_cost,
            no_mistakes=self.no_mistakes or None, video=self.video,
            voice=self.voice_options.settings(base.voice_in_force()),
            **{name: tuple(given) for name, given in lists.items() if given},
        )  # fmt: skip
        return changed(config, timing=self._timing(config.timing_in_force()))

    def _arm(self, arm: "Arm") -> "Arm":
        from ivg_stream.adapters.registry import speaks_natively

        if self.voice_options.voice and speaks_natively(arm.model):
            arm = changed(arm, mode="native", clock="real")
        return changed(
            arm, charge=self.charge, in_flight=self.in_flight, prices=read_prices(self.price),
            frames=self.frame_options.chosen(arm.frames), adapter=self.endpoint.adapter(arm.adapter), clock=self.clock,
            mode=self.mode,
        )  # fmt: skip

    def _stand_in(self, spec: str | None) -> "StandIn | None":
        from ivg_stream.bench.config import StandIn

        shared = self.endpoint
        # A key is for one server, so it goes along only where that server is known to be the same.
        url = self.user_base_url or shared.base_url
        endpoint = EndpointOptions(url, None, shared.timeout, shared.retries, shared.max_tokens)
        if url and url == shared.base_url:
            endpoint.key_env, endpoint.header, endpoint.query = shared.key_env, shared.header, shared.query
        return StandIn(spec, endpoint.adapter(), read_prices(self.price)) if spec else None

    def _timing(self, base: "Timing") -> "Timing":
        from ivg_stream.common.durations import parse_duration

        tick_ms = base.tick_ms if self.tick is None else round(parse_duration(self.tick))
        poll_ms = None if self.poll is None else round(parse_duration(self.poll, tick_ms))
        frame_ms = round(1000 / self.fps) if self.fps else None
        return changed(
            base, tick_ms=tick_ms, poll_ms=poll_ms, frame_ms=frame_ms, words_per_minute=self.speech_rate
        )


def read_prices(text: str | None) -> "Prices | None":
    import msgspec

    from ivg_stream.bench.config import Prices

    if text is None:
        return None
    try:
        numbers = [float(part.strip().lstrip("$€£")) for part in text.split(",")]
        names = ("input", "output") if len(numbers) == 2 else ("input", "output", "cached")
        return msgspec.convert(dict(zip(names, numbers, strict=True)), Prices)
    except ValueError:
        raise InputError(f"--price {text[:40]!r}: write it like 2.5,10 or 2.5,10,0.25") from None


def new_run_folder() -> Path:
    from datetime import datetime
    from itertools import count

    stamp = datetime.now().strftime("%Y-%m-%d-%H%M%S")
    names = (Path("runs", stamp + (f"-{number}" if number > 1 else "")) for number in count(1))
    return next(path for path in names if not path.exists())
