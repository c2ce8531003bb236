"""`ivg-stream doctor`."""

from typing import Annotated, Literal

import typer

from ivg_stream.cli.model_options import AssistantReach, FrameOptions

_COLOURS = {"ok": "green", "warn": "yellow", "fail": "red"}


def doctor(
    *,
    model: Annotated[str | None, typer.Option(help="The model to check.", metavar="SPEC")] = None,
    conformance: Annotated[
        bool, typer.Option("--conformance", help="Check instead that it keeps to the protocol.")
    ] = False,
    mode: Annotated[Literal["polled", "native"], typer.Option(help="The mode to check it in.")] = "polled",
    show_prompt: Annotated[bool, typer.Option("--show-prompt", help="Print the prompt template.")] = False,
    reach: AssistantReach,
    pictures: FrameOptions,
) -> None:
    """Check a model before a run: is it reachable, does it see, does it keep the format, how fast is it?"""
    from ivg_stream.adapters import registry
    from ivg_stream.adapters.conformance import check_conformance
    from ivg_stream.adapters.doctor import examine
    from ivg_stream.adapters.probe import Subject
    from ivg_stream.adapters.prompt import check_prompt
    from ivg_stream.common.errors import InputError
    from ivg_stream.common.loop import run_async
    from ivg_stream.common.text import for_terminal

    options = reach.adapter()
    if show_prompt:
        check_prompt(options)
        typer.echo(registry.prompt_template(options), nl=False)
        return
    if model is None:
        raise InputError("name the model to check, as in: ivg-stream doctor --model ws://127.0.0.1:8765")
    if pictures.look in ("blurred", "blank"):
        raise InputError("doctor checks whether a model sees, so --look must be clear or text")
    if model in registry.CONTROLS:
        typer.echo(f"{model} is a control that runs inside the simulation: there is nothing to reach.")
        return
    policy = pictures.chosen().policy()
    registry.check_spec(model, options, mode)
    kind = registry.spec_kind(model)

    async def main() -> bool:
        passed = True
        async with registry.open_assistant(model, options, policy) as assistant:
            subject = Subject(assistant, policy, mode, options.timeout_ms)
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
