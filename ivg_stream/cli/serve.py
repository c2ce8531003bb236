"""`ivg-stream serve`."""

from typing import Annotated

import typer

from ivg_stream.cli import model_options as shared


def serve(
    spec: Annotated[
        str,
        typer.Argument(
            help="watcher, FILE.py:NAME, MODULE:NAME, openai/NAME, anthropic/NAME or gemini/NAME."
        ),
    ],
    host: Annotated[
        str, typer.Option(help="The address to listen on. The server has no login.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8765,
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
) -> None:
    """Offer a Python or HTTP assistant over the WebSocket protocol, polled or native."""
    import contextlib

    import anyio

    from ivg_stream.adapters.endpoint import is_loopback
    from ivg_stream.adapters.registry import open_assistant, public_spec, spec_kind
    from ivg_stream.adapters.server import serving
    from ivg_stream.common.errors import InputError
    from ivg_stream.common.loop import run_async

    if spec_kind(spec) not in ("python", "http"):
        raise InputError(f"{public_spec(spec)} already streams: give it straight to `ivg-stream run --model`")
    options = shared.adapter_options(
        base_url=base_url, key_env=key_env, timeout=timeout, retries=retries, max_tokens=max_tokens,
        prompt=prompt, memory=memory, no_stream=no_stream, option=option,
    )  # fmt: skip
    policy = shared.frame_policy(frames=frames, past_frames=past_frames)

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
