"""`ivg-stream submit`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ivg_stream.cli.progress import counting
from ivg_stream.cli.report import RunDir
from ivg_stream.cli.run_options import Worlds
from ivg_stream.common.errors import InputError
from ivg_stream.common.text import encodable, for_terminal

if TYPE_CHECKING:
    from ivg_stream.bench.submissions.verifying import Coverage, Verification

app = typer.Typer(help="Pack a run, verify an archive, or build a leaderboard.", no_args_is_help=True)

Archives = Annotated[list[Path], typer.Argument(metavar="ARCHIVE", help="Zip files, or folders of them.")]
Whole = Annotated[bool, typer.Option("--whole", help="Accept only whole built-in suites.")]


@app.command()
def pack(
    folder: RunDir,
    name: Annotated[str, typer.Option(help="The entry's name (the folder's).", metavar="TEXT")] = "",
    by: Annotated[str, typer.Option(help="Who submits it.", metavar="TEXT")] = "",
    url: Annotated[str, typer.Option(help="Where to read about the model.", metavar="TEXT")] = "",
    hardware: Annotated[
        str, typer.Option(help="What the model ran on, and how far away.", metavar="TEXT")
    ] = "",
    notes: Annotated[str, typer.Option(help="Anything else that a reader should know.", metavar="TEXT")] = "",
    out: Annotated[Path | None, typer.Option(help="The archive to write (DIR.zip).", metavar="FILE")] = None,
) -> None:
    """Pack a finished run with its scores and checksums."""
    from ivg_stream.bench.submissions.archive import About
    from ivg_stream.bench.submissions.packing import pack_run

    home = folder.resolve()
    out = out or home.parent / f"{home.name}.zip"
    if out.is_dir():
        raise InputError(f"{out} is a folder: --out takes the name of a zip file")
    about = About(*map(encodable, (name or home.name[:100], by, url, hardware, notes)))
    print(for_terminal(f"Wrote {out}, SHA-256 {pack_run(folder, about, out)}"))


@app.command()
def verify(archives: Archives, whole: Whole = False, world: Worlds = None) -> None:
    """Replay every episode, recompute every delay and score, and exit with status 1 on any difference."""
    results = _verify_all(archives, whole, world)
    if any(not result.faults for result in results):
        print("Replay cannot prove that the words came from the named model, or that its latency is true.")
    if any(result.faults for result in results):
        raise typer.Exit(1)


@app.command()
def leaderboard(
    archives: Archives,
    out: Annotated[Path, typer.Option(help="The site's folder.", metavar="DIR")] = Path("leaderboard"),
    whole: Whole = False,
    world: Worlds = None,
) -> None:
    """Build a static page from the archives that pass. Exits with status 1 if any does not."""
    from ivg_stream.bench.submissions.leaderboard import build_leaderboard

    results = _verify_all(archives, whole, world)
    print(for_terminal(f"Wrote {build_leaderboard([each for each in results if not each.faults], out)}"))
    if any(result.faults for result in results):
        raise typer.Exit(1)


def _verify_all(given: list[Path], whole: bool, worlds: list[str] | None) -> list["Verification"]:
    from ivg_stream.bench.submissions.verifying import verify_archive
    from ivg_stream.runtime.replay import replayable
    from ivg_stream.worlds.registry import register_worlds

    register_worlds(worlds or ())
    archives = [path for each in given for path in (sorted(each.glob("*.zip")) if each.is_dir() else [each])]
    if not archives:
        raise InputError(f"{given[0]} holds no zip file: make one from a run with `submit pack`")
    results = []
    for archive in archives:
        with counting("Replaying", None) as count:
            results.append(result := verify_archive(archive, count))
        partial = [_shortfall(name, each) for name, each in result.suites.items() if not each.whole]
        if whole:
            result.faults += partial
        if result.faults or not result.run:
            verdict, details = "FAILED", result.faults
        else:
            scored = sum(len(arm.scores) for arm in result.run.arms)
            void = sum(len(arm.voids) for arm in result.run.arms)
            verdict, details = f"verified, {scored} episodes replayed, {void} void", partial
            if not replayable(simulator := result.run.manifest.simulator):
                verdict = f"not replayable (simulator {simulator}), {scored} episodes intact, {void} void"
        for line in (f"{archive}: {verdict}", *(f"  {detail}" for detail in details)):
            print(for_terminal(line))
    return results


def _shortfall(suite: str, coverage: "Coverage") -> str:
    if coverage.of is None:
        reason = "it is the submitter's own"
    elif coverage.played < coverage.of:
        reason = f"{coverage.played} of its {coverage.of} episodes were played"
    else:
        reason = "it was played with other personas too, or with unequal repeats"
    return f"{suite} is not a whole built-in suite: {reason}"
