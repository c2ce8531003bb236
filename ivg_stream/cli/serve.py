"""`ivg-stream serve`."""

from typing import Annotated

import typer

from ivg_stream.cli.model_options import AssistantOptions, FrameCounts
from ivg_stream.common.errors import InputError


def serve(
    *,
    spec: Annotated[
        str,
        typer.Argument(
            metavar="SPEC",
            help="watcher, FILE.py:NAME, MODULE:NAME, openai/NAME, anthropic/NAME or gemini/NAME.",
        ),
    ],
    host: Annotated[
        str, typer.Option(help="The address to listen on. The server has no login.", metavar="ADDRESS")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.", metavar="N")] = 8765,
    endpoint: AssistantOptions,
    counts: FrameCounts,
) -> None:
    """Offer a Python or HTTP assistant over the WebSocket protocol, polled or native."""
    import contextlib

    import anyio

    from ivg_stream.adapters.endpoint import is_loopback
    from ivg_stream.adapters.registry import open_assistant, public_spec, spec_kind
    from ivg_stream.adapters.server import serving
    from ivg_stream.common.loop import run_async

    if spec_kind(spec) not in ("python", "http"):
        raise InputError(f"{public_spec(spec)} already streams: give it straight to `ivg-stream run --model`")
    options = endpoint.adapter()
    policy = counts.chosen().policy()

    async def main() -> None:
        async with (
            open_assistant(spec, options, policy) as assistant,
            serving(assistant, policy, host, port) as url,
        ):
            typer.echo(url)
            typer.echo(f"Serving {spec} until Ctrl-C. Try: ivg-stream run --model {url} --limit 3", err=True)
            if host in ("0.0.0.0", "::") or not is_loopback(host):
                typer.echo("Anyone who can reach this address can use the model.", err=True)
            await anyio.sleep_forever()

    with contextlib.suppress(KeyboardInterrupt):
        run_async(main)
