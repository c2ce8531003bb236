"""`ivg-stream replay`."""

from pathlib import Path
from typing import Annotated

import typer

from ivg_stream.cli.run_options import Video, Worlds


def replay(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A run's folder.")],
    video: Video = None,
    world: Worlds = None,
) -> None:
    """Simulate each record again, and exit with status 1 on any difference."""
    from ivg_stream.bench.audit import replay_run
    from ivg_stream.bench.filming import film_run
    from ivg_stream.common.text import for_terminal
    from ivg_stream.worlds.registry import register_worlds

    register_worlds(world or ())
    matching = faulty = 0
    for path, fault in replay_run(folder):
        matching, faulty = matching + (not fault), faulty + bool(fault)
        if fault:
            print(for_terminal(f"{path.relative_to(folder)}: {fault}"))
    if not matching + faulty:
        print("There is no scored episode to replay.")
        raise typer.Exit(1)
    print(f"{matching} of {matching + faulty} scored records replay exactly.")
    if faulty:
        raise typer.Exit(1)
    for path in film_run(folder, video or "none"):
        print(f"Wrote {path}")
