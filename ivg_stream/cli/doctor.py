"""`ivg-stream doctor`."""

from enum import StrEnum
from typing import Annotated

import typer

from ivg_stream.cli import model_options as shared

_COLOURS = {"ok": "green", "warn": "yellow", "fail": "red"}


class ModeChoice(StrEnum):
    polled = "polled"
    native = "native"


def doctor(
    model: Annotated[str | None, typer.Option(help="The model to check.", metavar="SPEC")] = None,
    conformance: Annotated[
        bool, typer.Option("--conformance", help="Check instead that it keeps to the protocol.")
    ] = False,
    mode: Annotated[ModeChoice, typer.Option(help="The mode to check it in.")] = ModeChoice.polled,
    show_prompt: Annotated[bool, typer.Option("--show-prompt", help="Print the prompt template.")] = False,
    base_url: shared.BaseUrl = None,
    key_env: shared.KeyEnv = None,
    timeout: shared.Timeout = None,
    retries: shared.Retries = None,
    max_tokens: shared.MaxTokens = None,
    prompt: shared.PromptFile = None,
    memory: shared.Memory = False,
    no_stream: shared.NoStream = False,
    option: shared.ProviderOptions = None,
    frames: shared.NewestFrames = None,
    past_frames: shared.PastFrames = None,
    frame_size: shared.FrameSize = None,
    quality: shared.Quality = None,
    look: shared.Look = None,
) -> None:
    """Check a model before a run: is it reachable, does it see, does it keep the format, how fast is it?"""
    from ivg_stream.adapters import registry
    from ivg_stream.adapters.conformance import check_conformance
    from ivg_stream.adapters.doctor import examine
    from ivg_stream.adapters.probe import Subject
    from ivg_stream.adapters.prompt import check_prompt
    from ivg_stream.adapters.protocol import Mode
    from ivg_stream.common.errors import InputError
    from ivg_stream.common.loop import run_async
    from ivg_stream.common.text import for_terminal

    options = shared.adapter_options(
        base_url=base_url, key_env=key_env, timeout=timeout, retries=retries, max_tokens=max_tokens,
        prompt=prompt, memory=memory, no_stream=no_stream, option=option,
    )  # fmt: skip
    if show_prompt:
        check_prompt(options)
        typer.echo(registry.prompt_template(options), nl=False)
        return
    if model is None:
        raise InputError("name the model to check, as in: ivg-stream doctor --model ws://127.0.0.1:8765")
    if look in ("blurred", "blank"):
        raise InputError("doctor checks whether a model sees, so --look must be clear or text")
    if model in registry.CONTROLS:
        typer.echo(f"{model} is a control that runs inside the simulation: there is nothing to reach.")
        return
    policy = shared.frame_policy(
        frames=frames, past_frames=past_frames, frame_size=frame_size, quality=quality, look=look
    )
    chosen: Mode = "native" if mode == "native" else "polled"
    registry.check_spec(model, options, chosen)
    kind = registry.spec_kind(model)

    async def main() -> bool:
        passed = True
        async with registry.open_assistant(model, options, policy) as assistant:
            subject = Subject(assistant, policy, chosen, options.timeout_ms)
            findings = (
                check_conformance(subject, kind == "websocket") if conformance else examine(subject, kind)
            )
            async for finding in findings:
                status = typer.style(f"{finding.status:<5}", fg=_COLOURS[finding.status], bold=True)
                typer.echo(f"{status} {finding.check:<10} {for_terminal(finding.detail)}")
                if finding.advice:
                    typer.echo(f"{'':<16} {finding.advice}")
                passed &= finding.status != "fail"
        return passed

    if not run_async(main):
        raise typer.Exit(1)
