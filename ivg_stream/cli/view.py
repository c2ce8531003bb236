"""`ivg-stream view`."""

from pathlib import Path
from typing import Annotated

import typer

from ivg_stream.cli.model_options import AssistantOptions
from ivg_stream.cli.option_groups import panel
from ivg_stream.cli.run_options import Worlds
from ivg_stream.common.errors import InputError

_STUDY = "Serve a blind study of each --model at each --latency on this case. Repeatable."
_playing = panel("Playing and studies")


def view(
    *,
    folder: Annotated[
        Path | None, typer.Argument(metavar="DIR", help="A run, or a folder of runs (runs).")
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="8642 if it is free. 0 picks one.", metavar="N")
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")] = False,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback gets a token.", metavar="ADDRESS")
    ] = "127.0.0.1",
    model: Annotated[list[str] | None, _playing("An assistant to offer. Repeatable.", metavar="SPEC")] = None,
    latency: Annotated[list[str] | None, _playing("A latency to offer. Repeatable.", metavar="SPEC")] = None,
    suite: Annotated[list[str] | None, _playing("Offer only these suites.", metavar="NAME|FILE")] = None,
    study: Annotated[list[str] | None, _playing(_STUDY, metavar="CASE")] = None,
    study_report: Annotated[bool, _playing("Print DIR's study as JSON, and exit.", "--study-report")] = False,
    world: Worlds = None,
    endpoint: AssistantOptions,
) -> None:
    """Browse, replay and watch runs in a browser, or play the user or the assistant yourself."""
    import contextlib
    import threading
    import webbrowser

    import anyio

    from ivg_stream.bench.reports.as_json import as_json
    from ivg_stream.common.loop import run_async
    from ivg_stream.viewer import agreement
    from ivg_stream.viewer.library import Library
    from ivg_stream.viewer.offers import Offers
    from ivg_stream.viewer.server import serving
    from ivg_stream.viewer.study import Study
    from ivg_stream.worlds.registry import register_worlds

    register_worlds(world or ())
    library = Library(folder or Path("runs"))
    if study_report:
        if (report := agreement.study_report(library)) is None:
            raise InputError(f"{library.root} holds no study")
        print(as_json(report), end="")
        return
    adapter = endpoint.adapter()
    offers = Offers(model or (), latency or (), suite or (), adapter)
    blind = Study(library, offers, tuple(study)) if study else None
    if folder and not folder.exists():
        typer.echo(f"{folder} does not exist yet, so there is nothing to browse.", err=True)

    async def main() -> None:
        async with serving(library, offers, blind, host, port) as url:
            typer.echo(url)
            typer.echo(f"Serving {'a study in ' if blind else ''}{library.root} until Ctrl-C.", err=True)
            if "token=" in url:
                typer.echo(
                    "Whoever has this link can read the runs and use the models. It is plain HTTP.", err=True
                )
            if not no_open:
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
            await anyio.sleep_forever()

    with contextlib.suppress(KeyboardInterrupt):
        run_async(main)
