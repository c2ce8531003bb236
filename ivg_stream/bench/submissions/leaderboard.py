"""A static leaderboard from verified archives. Only entries that played the same episodes share a table."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from pathlib import Path
from statistics import median

import msgspec
from msgspec import Struct

from ivg_stream.bench.lab.compared_arms import ComparedArm, arms_of
from ivg_stream.bench.manifest import Manifest
from ivg_stream.bench.pages.templates import render
from ivg_stream.bench.reports.as_json import as_json
from ivg_stream.bench.reports.groups import group_scores
from ivg_stream.bench.reports.notes import arm_notes, run_warnings
from ivg_stream.bench.scores.intervals import Rate
from ivg_stream.bench.store import write_atomically
from ivg_stream.bench.submissions.archive import About
from ivg_stream.bench.submissions.verifying import Verification
from ivg_stream.runtime.replay import replayable
from ivg_stream.runtime.setup import IVG_TIMING, Timing

LEADERBOARD_VERSION = 1
STANDARD_DELAY_MS = 2400


class Result(Struct, frozen=True):
    latency: str
    success: Rate
    """With voids as failures."""
    prevention: Rate
    void: int
    median_delay_ms: float | None


class Entry(Struct, frozen=True):
    about: About
    model: str
    fixed: Result | None
    """At the standard delay."""
    measured: Result | None
    others: tuple[Result, ...]
    notes: tuple[str, ...]
    archive: str
    sha256: str


class Board(Struct, frozen=True):
    suite: str
    whole: bool
    episodes: int
    rules: str
    entries: list[Entry]
    simulator: int = 1
    replayable: bool = False


class Leaderboard(Struct, frozen=True):
    version: int
    boards: list[Board]


def build_leaderboard(verified: Sequence[Verification], out: Path) -> Path:
    boards: dict[Hashable, Board] = {}
    for each in {each.sha256: each for each in verified}.values():
        assert each.run
        manifest, series = each.run.manifest, defaultdict(list)
        for arm in arms_of([each.run]):
            series[arm.series].append(arm)
        rules, simulator = _rules(manifest), manifest.simulator
        for suite, coverage in each.suites.items():
            keys = frozenset(key for key in manifest.plan.episodes if key.suite == suite)
            personas = frozenset(manifest.plan.personas[key.persona] for key in keys)
            cases = msgspec.json.encode(manifest.plan.suites[suite], order="sorted")
            empty = Board(suite, coverage.whole, len(keys), rules, [], simulator, replayable(simulator))
            board = boards.setdefault((keys, personas, cases, rules, simulator), empty)
            board.entries.extend(_entry(each, name, arms, suite) for name, arms in series.items())
    ordered = sorted(
        boards.values(),
        key=lambda board: (-board.simulator, not board.whole, -len(board.entries), board.suite),
    )
    for board in ordered:
        board.entries.sort(
            key=lambda entry: (-_success(entry.measured), -_success(entry.fixed), entry.about.name)
        )
    out.mkdir(parents=True, exist_ok=True)
    write_atomically(out / "leaderboard.json", as_json(Leaderboard(LEADERBOARD_VERSION, ordered)).encode())
    write_atomically(page := out / "index.html", render("leaderboard.html", boards=ordered).encode())
    return page


def _success(result: Result | None) -> float:
    return -1 if result is None or result.success.rate is None else result.success.rate


def _rules(manifest: Manifest) -> str:
    rules = manifest.rules
    parts = [f"seed {rules.seed}", f"{rules.protocol} protocol"]
    if (timing := rules.timing) != (IVG_TIMING if rules.protocol == "ivg" else Timing()):
        parts += [f"{name} {value}" for name, value in msgspec.structs.asdict(timing).items()]
    parts += [
        f"{role} {stand_in.model}" for role in ("user", "listener") if (stand_in := getattr(rules, role))
    ]
    parts += [rules.voice.in_words()] if rules.voice else []
    parts += ["no mistakes"] if rules.no_mistakes else []
    return ", ".join(parts)


def _entry(verified: Verification, name: str, arms: list[ComparedArm], suite: str) -> Entry:
    assert verified.about
    fixed = next((each for each in arms if each.fixed_ms == STANDARD_DELAY_MS), None)
    measured = next((each for each in arms if each.latency.strip().lower() == "measured"), None)
    first, manifest = arms[0].scored.arm, arms[0].run.manifest
    notes = [f"{each.latency}: {note}" for each in arms for note in arm_notes(manifest, each.scored)]
    in_flight = first.in_flight or 1
    unusual = {
        "native mode": first.mode == "native",
        f"{in_flight} in flight": in_flight > 1,
        "charged by first sentence": first.charge != "reply",
    }
    notes += [*(note for note, holds in unusual.items() if holds), *run_warnings(manifest)]
    return Entry(
        verified.about, name, _result(fixed, suite) if fixed else None,
        _result(measured, suite) if measured else None,
        tuple(_result(each, suite) for each in arms if each not in (fixed, measured)),
        tuple(notes), verified.archive.name, verified.sha256,
    )  # fmt: skip


def _result(arm: ComparedArm, suite: str) -> Result:
    scores = [score for score in arm.scored.scores.values() if score.key.suite == suite]
    voids = [key for key in arm.scored.voids if key.suite == suite]
    group = group_scores(scores, voids, (), arm.manifest.plan.recorded())
    delays = [ms for score in scores for ms in score.delays_ms]
    middle = median(delays) if delays else None
    return Result(arm.latency, group.success_with_voids, group.prevention, group.void, middle)
