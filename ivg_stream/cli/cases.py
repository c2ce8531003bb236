"""`ivg-stream cases`."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ivg_stream.cli.run_options import Cases, Personas, Suites, Worlds
from ivg_stream.common.errors import InputError
from ivg_stream.common.text import folded, for_terminal, unknown

if TYPE_CHECKING:
    from ivg_stream.streams.messages import Briefing
    from ivg_stream.worlds.cases import Suite

app = typer.Typer(no_args_is_help=True, help="List, show, check, generate and import cases.")
Named = Annotated[list[str] | None, typer.Argument(metavar="SUITE", help="The same as --suite.")]


@app.command("list")
def list_cases(named: Named = None, suite: Suites = None, world: Worlds = None) -> None:
    """One line for each case: its id, task, layout and events."""
    cases = [case for each in _load(named, suite, world) for case in each.cases]
    rows = [
        (case.id, case.task, case.layout, " ".join(event.kind for event in case.events)) for case in cases
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print(for_terminal("  ".join(map(str.ljust, row, widths)).rstrip()))


@app.command()
def show(
    case: Annotated[str, typer.Argument(metavar="ID", help="A case's id.")],
    suite: Suites = None,
    world: Worlds = None,
) -> None:
    """Print the briefing that an assistant gets, then the case as a suite file that you can edit."""
    from msgspec.structs import replace

    from ivg_stream.bench.suites import dump_suite, suite_paths
    from ivg_stream.runtime.setup import Setup
    from ivg_stream.users.personas import load_persona
    from ivg_stream.worlds.registry import register_worlds, world_kind

    register_worlds(world or ())
    suites = _load(None, suite or list(suite_paths()), None)
    cases = {each.id: (each, owner) for owner in suites for each in owner.cases}
    if case not in cases:
        raise InputError(unknown("case", case, cases))
    found, owner = cases[case]
    dice = Setup(found, load_persona("baseline"), 0).dice("world")
    for line in _briefing_lines(world_kind(found.world).build(found, dice).briefing):
        print(f"# {line}".rstrip())
    print("\n# The case, as a suite file")
    print(dump_suite(replace(owner, cases=(found,), name="")), end="")


def _briefing_lines(briefing: "Briefing") -> Iterator[str]:
    """Wrapped for reading, with each numbered step of the task on a line of its own."""

    def wrapped(text: str, bullet: str) -> list[str]:
        return textwrap.wrap(
            for_terminal(text), 76, initial_indent=bullet, subsequent_indent=" " * len(bullet)
        )

    task, *steps = re.split(r"(?<=[:;.]) (?=\d+\. )", briefing.task)
    yield from ("The briefing that an assistant gets", "", *wrapped(task, ""))
    for step in steps:
        number, _, text = step.partition(" ")
        yield from wrapped(text, f"  {number} ")
    flags = [f"{name}: {meaning}" for name, meaning in briefing.flags.items()]
    for title, items in (("Rules", briefing.rules), ("Preferences", briefing.preferences), ("Flags", flags)):
        if items:
            yield from ("", title, *(line for item in items for line in wrapped(item, "  - ")))


@app.command()
def check(
    named: Named = None,
    suite: Suites = None,
    case: Cases = None,
    persona: Personas = None,
    seed: Annotated[int, typer.Option(help="Keys every random draw.", metavar="N")] = 0,
    world: Worlds = None,
) -> None:
    """Prove by simulation that each event fires, each cue is visible, and the oracle can win."""
    from ivg_stream.bench.case_check import case_faults
    from ivg_stream.users.personas import load_persona

    suites = _load(named, suite, world)
    ids = {each.id for owner in suites for each in owner.cases}
    if missing := set(case or ()) - ids:
        raise InputError(unknown("case", min(missing), ids))
    checked = failed = 0
    for owner in suites:
        personas = [load_persona(name) for name in persona or owner.personas]
        for each in (each for each in owner.cases if not case or each.id in case):
            faults = list(case_faults(each, personas, seed))
            checked += 1
            failed += bool(faults)
            for fault in faults:
                print(for_terminal(f"{owner.name}, case {each.id!r}: {fault}"), flush=True)
    print(f"{checked - failed} of {checked} cases pass.")
    if failed:
        raise typer.Exit(1)


@app.command("check-world")
def check_world(
    world: Annotated[str, typer.Argument(metavar="NAME|FILE.py:NAME", help="A world's name, or your own.")],
) -> None:
    """Check that a world keeps the promises that the runtime relies on."""
    from ivg_stream.bench.world_check import world_faults
    from ivg_stream.worlds.registry import find_world

    kind = find_world(world)
    faults = list(world_faults(kind))
    for line in faults or [f"The {kind.name} world passes."]:
        print(for_terminal(line))
    if faults:
        raise typer.Exit(1)


@app.command()
def generate(
    seed: Annotated[int, typer.Option(help="The same seed gives the same cases.", metavar="N")] = 0,
    count: Annotated[
        int, typer.Option("--count", "-n", help="How many.", min=1, max=100_000, metavar="N")
    ] = 10,
    world: Annotated[
        str, typer.Option(help="kitchen, home, phone, workshop or FILE.py:NAME.", metavar="NAME")
    ] = "kitchen",
    task: Annotated[
        str, typer.Option(help="The one recipe, task or procedure to use.", metavar="NAME|FILE")
    ] = "",
    split: Annotated[
        Literal["train", "validation", "test"], typer.Option(help="Splits share no task-and-layout pair.")
    ] = "test",
    out: Annotated[
        Path | None, typer.Option(help="A new file to write, in place of standard output.", metavar="FILE")
    ] = None,
) -> None:
    """Make a suite of new cases, each of which has passed the check."""
    import os
    from itertools import islice

    from msgspec.structs import replace

    from ivg_stream.bench.case_check import generate_cases
    from ivg_stream.bench.reports.wording import counted
    from ivg_stream.bench.suites import case_for, dump_suite
    from ivg_stream.users.personas import load_persona
    from ivg_stream.worlds.cases import Suite
    from ivg_stream.worlds.registry import find_world

    if out:
        _check_new(out)
    kind = find_world(world)
    personas = [load_persona(name) for name in Suite(()).personas]
    like = case_for(kind, task) if task else None
    cases = tuple(islice(generate_cases(kind, seed, split, personas, like), count))
    if like and like.files:
        # The suite names the file and holds no copy, so that an edit to it takes effect.
        path = Path(os.path.relpath(task, out.parent if out else ".")).as_posix()
        cases = tuple(replace(case, task=path, files={}) for case in cases)
    text = dump_suite(Suite(cases, f"{kind.name}-{split}-{seed}"))
    if out:
        out.write_text(text, encoding="utf-8")
        print(f"Wrote {counted(count, 'checked case')} to {for_terminal(str(out))}")
    else:
        print(text, end="")


@app.command("import")
def import_cases(
    marks: Annotated[
        Path,
        typer.Argument(
            metavar="MARKS", help="A CSV with start, end and kind; another file of marks; or a folder."
        ),
    ],
    out: Annotated[Path, typer.Option(help="The new suite.", metavar="SUITE.yaml")],
    video: Annotated[
        Path | None, typer.Option(help="The video, or a folder of videos.", metavar="FILE|DIR")
    ] = None,
    task: Annotated[
        str, typer.Option(help="What the person should do, for the briefing.", metavar="TEXT")
    ] = "",
    cue: Annotated[
        str, typer.Option(help="When a warning starts to count, as in start-1s.", metavar="WHEN")
    ] = "start",
    deadline: Annotated[
        str, typer.Option(help="When it is too late, as in start+3s.", metavar="WHEN")
    ] = "end",
    unit: Annotated[
        Literal["s", "ms", "frames"] | None, typer.Option(help="Of a CSV's plain numbers (s).")
    ] = None,
    frame_rate: Annotated[
        float | None,
        typer.Option(help="The rate at which the marks count frames.", min=1, max=1000, metavar="N"),
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(help="A kind, or an ELAN tier, to keep. Repeatable.", metavar="NAME")
    ] = None,
    case: Annotated[
        list[str] | None, typer.Option(help="A recording to keep. Repeatable.", metavar="ID")
    ] = None,
    match: Annotated[
        str, typer.Option(help="Which files of a folder are the videos.", metavar="PATTERN")
    ] = "*",
    track: Annotated[
        int | None,
        typer.Option(help="The video track, from 0 (the one with most frames).", min=0, metavar="N"),
    ] = None,
) -> None:
    """Make a suite from recorded video and the mistakes that someone marked in it."""
    import shlex

    from ivg_stream.bench.suites import write_suite
    from ivg_stream.recordings.importing.annotations import Hints
    from ivg_stream.recordings.importing.suite import Import, import_suite

    _check_new(out)
    hints = Hints(unit, frame_rate, tuple(map(folded, only or ())))
    suite, account = import_suite(
        Import(marks, out, video, hints, cue, deadline, task, tuple(case or ()), match, track)
    )
    write_suite(suite, out)
    run = f"  ivg-stream run --suite {shlex.quote(str(out))} --model oracle --model nag --model reciter"
    for line in (*account, f"Wrote {out}. To see what a perfect watcher earns, and what guessing does:", run):
        print(for_terminal(line))


def _check_new(out: Path) -> None:
    if out.exists() or not out.parent.is_dir():
        raise InputError(f"{out} exists already" if out.exists() else f"there is no folder {out.parent}")


def _load(named: list[str] | None, suites: list[str] | None, worlds: list[str] | None) -> list["Suite"]:
    from ivg_stream.bench.suites import load_suite
    from ivg_stream.worlds.registry import register_worlds

    register_worlds(worlds or ())
    return [load_suite(spec) for spec in [*(named or ()), *(suites or ())] or ["kitchen"]]
