"""`ivg-stream run`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ivg_stream.cli import model_options as reach
from ivg_stream.cli import run_options as how
from ivg_stream.cli.model_options import changed
from ivg_stream.common.errors import InputError

if TYPE_CHECKING:
    from ivg_stream.bench.runner import Runner

_MODEL = (
    "silent, oracle, nag, reciter, watcher, ws://HOST:PORT, openai/NAME, FILE.py:NAME and more. Repeatable."
)
_LATENCY = "measured, 2.4s, lognormal:3.4s,6.9s and more. Repeatable: every model meets every latency."


def run(
    model: Annotated[list[str] | None, typer.Option(help=_MODEL, metavar="SPEC")] = None,
    latency: Annotated[list[str] | None, typer.Option(help=_LATENCY, metavar="SPEC")] = None,
    config: Annotated[Path | None, typer.Option(help="A YAML file of named arms; flags override it.")] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Estimate calls and cost, and play nothing.")
    ] = False,
    suite: how.Suites = None,
    case: how.Cases = None,
    persona: how.Personas = None,
    limit: how.Limit = None,
    repeats: how.Repeats = None,
    seed: how.Seed = None,
    no_mistakes: how.NoMistakes = False,
    world: how.Worlds = None,
    user: how.UserModel = None,
    listener: how.ListenerModel = None,
    user_base_url: how.StandInUrl = None,
    clock: how.Clock = None,
    mode: how.Mode = None,
    charge: how.Charge = None,
    protocol: how.Protocol = None,
    in_flight: how.InFlight = None,
    poll: how.Poll = None,
    tick: how.Tick = None,
    fps: how.Fps = None,
    speech_rate: how.SpeechRate = None,
    base_url: reach.BaseUrl = None,
    key_env: reach.KeyEnv = None,
    timeout: reach.Timeout = None,
    retries: reach.Retries = None,
    max_tokens: reach.MaxTokens = None,
    prompt: reach.PromptFile = None,
    memory: reach.Memory = False,
    no_stream: reach.NoStream = False,
    option: reach.ProviderOptions = None,
    frames: reach.NewestFrames = None,
    past_frames: reach.PastFrames = None,
    frame_size: reach.FrameSize = None,
    quality: reach.Quality = None,
    look: reach.Look = None,
    out: how.Out = None,
    concurrency: how.Concurrency = None,
    workers: how.Workers = None,
    cluster: how.Cluster = None,
    video: how.Video = None,
    price: how.Price = None,
    max_cost: how.MaxCost = None,
) -> None:
    """Play episodes with one or more models, and print their scores."""
    from ivg_stream.bench.config import Arm, RunConfig, StandIn, read_config
    from ivg_stream.bench.runner import Runner

    if not model and not config:
        raise InputError("name a model with --model (try --model oracle), or give --config FILE")
    base = read_config(config) if config else RunConfig(())
    latencies: list[str | None] = [*latency] if latency else [None]
    arms = tuple(
        changed(
            arm,
            latency=spec,
            name=f"{arm.name}@{spec}" if arm.name and spec else None,
            clock=clock and clock.value,
            mode=mode and mode.value,
            charge=charge and charge.value,
            in_flight=in_flight,
            prices=how.read_prices(price),
            frames=changed(
                arm.frames, newest=frames, past=past_frames, quality=quality, look=look and look.value,
                size=reach.frame_policy(frame_size=frame_size).size,
            ),
            adapter=reach.adapter_options(
                base_url=base_url, key_env=key_env, timeout=timeout, retries=retries, max_tokens=max_tokens,
                prompt=prompt, memory=memory, no_stream=no_stream, option=option, base=arm.adapter,
            ),
        )
        for arm in ([Arm(spec) for spec in model] if model else base.arms)
        for spec in latencies
    )  # fmt: skip
    if latency and not all(spec.strip() for spec in latency):
        raise InputError("--latency is empty: write it like 2.4s or measured")

    def stand_in(spec: str | None) -> StandIn | None:
        options = reach.adapter_options(
            base_url=user_base_url or base_url, timeout=timeout, max_tokens=max_tokens
        )
        return StandIn(spec, options, how.read_prices(price)) if spec else None

    wanted = changed(
        base, arms=arms, suites=suite and tuple(suite), cases=case and tuple(case),
        personas=persona and tuple(persona), limit=limit, repeats=repeats, seed=seed,
        no_mistakes=no_mistakes or None, protocol=protocol and protocol.value, user=stand_in(user),
        listener=stand_in(listener), worlds=world and tuple(world), concurrency=concurrency, workers=workers,
        cluster=cluster, video=video and video.value, max_cost=max_cost,
    )  # fmt: skip
    runner = Runner(how.with_timing(wanted, tick, poll, fps, speech_rate))
    if dry_run:
        _print_estimate(runner)
    else:
        _play_and_report(runner, out or how.new_run_folder())


def _play_and_report(runner: "Runner", out: Path) -> None:
    import sys

    from ivg_stream.bench.filming import film_run
    from ivg_stream.cli.report import print_run_summary

    progress = how.play_with_progress(runner, out)
    for video in film_run(out, runner.config.video):
        print(f"Wrote {video}", file=sys.stderr)
    print_run_summary(out)
    if not progress.complete:
        raise typer.Exit(1)


def _print_estimate(runner: "Runner") -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    from ivg_stream.bench.estimate import ASSUMPTIONS, estimate
    from ivg_stream.common.text import for_terminal

    figures = (
        Column(name, justify="right") for name in ("episodes", "world minutes", "calls", "tokens", "cost")
    )
    table = Table(Column("arm", overflow="fold"), *figures, box=None)
    for arm in estimate(runner):
        counts = (
            f"{count:,}" for count in (arm.episodes, round(arm.world_seconds / 60), arm.calls, arm.tokens)
        )
        table.add_row(Text(for_terminal(arm.arm)), *counts, "-" if arm.cost is None else f"{arm.cost:,.2f}")
    Console(highlight=False).print(table, "", ASSUMPTIONS, sep="\n")
