"""`ivg-stream replay`."""

from collections import Counter

import typer

from ivg_stream.cli.report import RunDir
from ivg_stream.cli.run_options import Video, Worlds
from ivg_stream.common.text import for_terminal


def replay(folder: RunDir, video: Video = None, world: Worlds = None) -> None:
    """Simulate each record again, and exit with status 1 on any difference."""
    from ivg_stream.bench.audit import UNCHECKED, replay_run
    from ivg_stream.bench.store import RunFolder
    from ivg_stream.bench.videos import write_videos
    from ivg_stream.runtime.replay import replayable
    from ivg_stream.worlds.registry import register_worlds

    register_worlds(world or ())
    faults = Counter[str | None]()
    for path, fault in replay_run(folder):
        faults[fault] += 1
        if fault and (faults[fault] == 1 or not fault.startswith(UNCHECKED)):
            print(for_terminal(f"{path.relative_to(folder.absolute())}: {fault}"))
    if not faults:
        print("There is no scored episode to replay.")
        raise typer.Exit(1)
    unchecked = sum(count for fault, count in faults.items() if fault and fault.startswith(UNCHECKED))
    if checked := faults.total() - unchecked:
        simulator = RunFolder(folder).read_manifest().simulator
        how = "replay exactly" if replayable(simulator) else "match their fingerprints and can be drawn again"
        print(f"{faults[None]} of {checked} scored records {how}.")
        if not replayable(simulator):
            print(f"They are not replayable: the users of simulator {simulator} behaved differently.")
    if unchecked:
        print(f"{unchecked} {'more ' if checked else ''}could not be checked.")
    if faults[None] < faults.total():
        raise typer.Exit(1)
    for path in write_videos(folder, video or "none"):
        print(f"Wrote {path}")
