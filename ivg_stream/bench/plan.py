"""Which episodes a run plays, and in what order."""

import hashlib
import math
from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.bench.config import RunConfig
from ivg_stream.bench.suites import load_suite, suite_paths, without_mistakes
from ivg_stream.common.errors import InputError
from ivg_stream.common.text import unknown
from ivg_stream.users.personas import Persona, load_persona
from ivg_stream.worlds.cases import Case, Suite, placeless
from ivg_stream.worlds.recorded import Recording

MOST_EPISODES = 1_000_000


class EpisodeKey(Struct, frozen=True, order=True):
    """Names the same episode in every arm."""

    suite: str
    case: str
    persona: str
    repeat: int = 0


class Plan(Struct, frozen=True):
    suites: dict[str, Suite]
    """Only the cases that are played, as they are played."""
    suite_hashes: dict[str, str]
    """Of each whole suite, as it was loaded."""
    personas: dict[str, Persona]
    episodes: tuple[EpisodeKey, ...]

    def cases(self) -> dict[tuple[str, str], Case]:
        return {(name, case.id): case for name, suite in self.suites.items() for case in suite.cases}

    def recorded(self) -> dict[tuple[str, str], Recording]:
        return {name: case.recording for name, case in self.cases().items() if case.recording}


def suite_hash(suite: Suite) -> str:
    suite = replace(suite, cases=tuple(map(placeless, suite.cases)))
    return hashlib.sha256(msgspec.json.encode(suite, order="sorted")).hexdigest()[:16]


def make_plan(config: RunConfig) -> Plan:
    suites: dict[str, Suite] = {}
    for spec in dict.fromkeys(config.suites):
        suite = load_suite(spec)
        if suites.setdefault(suite.name, suite) != suite:
            raise InputError(f"two different suites are named {suite.name!r}")
    ids = {case.id for suite in suites.values() for case in suite.cases}
    if missing := [case for case in config.cases if case not in ids]:
        raise InputError(_no_such_case(missing[0], ids))
    personas: dict[str, Persona] = {}
    rows = []
    for name, suite in suites.items():
        players = [load_persona(spec) for spec in config.personas or suite.personas]
        if clash := next((each for each in players if personas.setdefault(each.name, each) != each), None):
            raise InputError(f"two different personas are named {clash.name!r}")
        if not players:
            raise InputError(f"suite {name!r} names no persona")
        names = list(dict.fromkeys(each.name for each in players))
        rows += [
            (name, case.id, names) for case in suite.cases if not config.cases or case.id in config.cases
        ]
    if sum(len(names) for _, _, names in rows) * config.repeats * len(config.arms) > MOST_EPISODES:
        raise InputError(f"a run is limited to {MOST_EPISODES:,} episodes")
    episodes = _spread(rows, config.repeats)[: config.limit]
    played = {(key.suite, key.case) for key in episodes}
    as_played = without_mistakes if config.no_mistakes else lambda case: case
    kept = {
        name: replace(suite, cases=cases)
        for name, suite in suites.items()
        if (cases := tuple(as_played(case) for case in suite.cases if (name, case.id) in played))
    }
    return Plan(kept, {name: suite_hash(suites[name]) for name in kept}, personas, tuple(episodes))


def union(plans: Sequence[Plan]) -> Plan:
    """Every episode of any of them. Where they play a case differently, it is as in the first."""
    suites: dict[str, Suite] = {}
    for name, suite in (each for plan in plans for each in plan.suites.items()):
        known = suites.get(name, suite)
        ids = {case.id for case in known.cases}
        suites[name] = replace(
            known, cases=(*known.cases, *(case for case in suite.cases if case.id not in ids))
        )
    return Plan(
        suites,
        {name: digest for plan in plans for name, digest in plan.suite_hashes.items()},
        {name: persona for plan in plans for name, persona in plan.personas.items()},
        tuple(dict.fromkeys(key for plan in plans for key in plan.episodes)),
    )


def _no_such_case(id: str, ids: set[str]) -> str:
    for name in suite_paths():
        if any(case.id == id for case in load_suite(name).cases):
            return f"the case {id!r} is in another suite: add --suite {name}"
    return f"{unknown('case', id, ids)} (`ivg-stream cases list` shows them)"


def _spread(rows: list[tuple[str, str, list[str]]], repeats: int) -> list[EpisodeKey]:
    """Every prefix is spread over cases and personas, so a larger limit only adds episodes."""
    # A stride near the golden section does not fall in step with a suite's own repeating pattern.
    stride = next(
        n for n in range(max(1, round(0.382 * len(rows))), len(rows) + 2) if math.gcd(n, len(rows)) == 1
    )
    ordered = [rows[place * stride % len(rows)] for place in range(len(rows))]
    return [
        EpisodeKey(suite, case, names[(place + turn) % len(names)], repeat)
        for repeat in range(repeats)
        for turn in range(max(len(names) for _, _, names in rows))
        for place, (suite, case, names) in enumerate(ordered)
        if turn < len(names)
    ]
