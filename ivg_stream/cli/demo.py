"""`ivg-stream demo`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ivg_stream.common.text import for_terminal

_STYLES = {
    "saved": "bold green", "ruined": "bold red", "cue": "yellow", "spoke": "cyan", "did": "dim", "world": "dim",
}  # fmt: skip


def demo(
    out: Annotated[Path, typer.Option(help="Where to write.", metavar="DIR")] = Path("runs/demo"),
) -> None:
    """See the same right advice save a dish when it is fast, and fail to when it is slow."""
    from rich.console import Console
    from rich.text import Text

    from ivg_stream.bench.demo.making import NOT_A_MODEL, TRY_YOUR_OWN, play_demo, show_demo

    print("Playing one case twice (the first run also compiles the renderer)...", file=sys.stderr)
    sides = play_demo(out)
    console = Console(highlight=False, soft_wrap=True)
    for side in sides:
        verdict = "saved" if side.success else "ruined"
        console.print(
            Text.assemble((f"\nOracle at {side.latency}: ", "bold"), (f"dish {verdict}", _STYLES[verdict]))
        )
        for entry in side.story:
            console.print(
                Text(f"  {entry.t_ms / 1000:6.1f} s  {entry.sentence}", _STYLES.get(entry.kind, ""))
            )
    print("\nDrawing the video...", file=sys.stderr)
    video, page = show_demo(sides, out)
    print(f"\nVideo: {for_terminal(str(video))}\nPage:  {for_terminal(str(page))}")
    print(f"\n{NOT_A_MODEL}")
    print(
        "To try your own model, serve it over WebSocket (`ivg-stream serve watcher` serves a small one) and run:"
    )
    print(f"\n  {TRY_YOUR_OWN}")
