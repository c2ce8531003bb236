"""`ivg-stream doctor`."""

from collections.abc import AsyncIterator
from typing import Annotated, Literal

import typer

from ivg_stream.cli.model_options import AssistantOptions, FrameOptions
from ivg_stream.common.errors import InputError
from ivg_stream.common.text import for_terminal

_COLOURS = {"ok": "green", "warn": "yellow", "fail": "red"}


def doctor(
    *,
    model: Annotated[str | None, typer.Option(help="The model to check.", metavar="SPEC")] = None,
    conformance: Annotated[
        bool, typer.Option("--conformance", help="Check instead that it keeps to the protocol.")
    ] = False,
    mode: Annotated[
        Literal["polled", "native"] | None, typer.Option(help="The mode to check it in (polled).")
    ] = None,
    voice: Annotated[
        bool, typer.Option("--voice", help="Check that it hears, speaks and can be interrupted.")
    ] = False,
    show_prompt: Annotated[bool, typer.Option("--show-prompt", help="Print the prompt template.")] = False,
    endpoint: AssistantOptions,
    frame_options: FrameOptions,
) -> None:
    """Check a model before a run: is it reachable, does it see, does it keep the format, how fast is it?"""
    from ivg_stream.adapters import registry
    from ivg_stream.adapters.conformance import check_conformance
    from ivg_stream.adapters.doctor import examine
    from ivg_stream.adapters.probe import Finding, Subject
    from ivg_stream.adapters.prompt import check_prompt
    from ivg_stream.adapters.voice_check import check_speech_models, check_voice
    from ivg_stream.audio.models import download
    from ivg_stream.audio.settings import VoiceSettings
    from ivg_stream.common.loop import run_async

    options = endpoint.adapter()
    if show_prompt:
        check_prompt(options)
        typer.echo(registry.prompt_template(options), nl=False)
        return
    if model is None:
        raise InputError("name the model to check, as in: ivg-stream doctor --model ws://127.0.0.1:8765")
    if frame_options.look in ("blurred", "blank"):
        raise InputError("doctor checks whether a model sees, so --look must be clear or text")
    if model in registry.CONTROLS:
        typer.echo(f"{model} is a control that runs inside the simulation: there is nothing to reach.")
        return
    policy = frame_options.chosen().policy()
    used_mode = mode or ("native" if voice and registry.speaks_natively(model) else "polled")
    registry.check_voice_spec(model, used_mode, voice)
    registry.check_spec(model, options, used_mode)
    if voice and conformance:
        raise InputError("--conformance checks the text protocol: give it or --voice, not both")
    if voice:
        download(VoiceSettings())
    kind = registry.spec_kind(model)

    async def check(subject: Subject) -> AsyncIterator[Finding]:
        as_text = True
        if voice:
            yield await check_speech_models()
            async for finding in check_voice(subject):
                as_text = (finding.check, finding.status) == ("listens", "warn")
                yield finding
        if as_text:
            findings = (
                check_conformance(subject, kind == "websocket") if conformance else examine(subject, kind)
            )
            async for finding in findings:
                yield finding

    async def main() -> bool:
        passed = True
        async with registry.open_assistant(model, options, policy) as assistant:
            async for finding in check(Subject(assistant, policy, used_mode, options.timeout_ms)):
                status = typer.style(f"{finding.status:<5}", fg=_COLOURS[finding.status], bold=True)
                typer.echo(f"{status} {finding.check:<10} {for_terminal(finding.detail)}")
                if finding.advice:
                    typer.echo(f"{'':<16} {finding.advice}")
                passed &= finding.status != "fail"
        return passed

    if not run_async(main):
        raise typer.Exit(1)
