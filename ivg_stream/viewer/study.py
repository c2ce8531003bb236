"""A study: each participant meets every arm once, unnamed and in a balanced order, then picks a favourite."""

import secrets
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct

from ivg_stream.common.errors import InputError
from ivg_stream.viewer.library import Library
from ivg_stream.viewer.offers import Offers
from ivg_stream.viewer.people import PEOPLE, Assignment, Marks, load, rate, read_rating, store

MOST_ARMS = 6
MOST_PARTICIPANTS = 10_000
AWAY_S = 1800
"""Someone who has finished no round for this long has dropped out."""


class Design(Struct, frozen=True):
    arms: tuple[str, ...]
    cases: tuple[str, ...]
    version: Literal[1] = 1


class Participant(Struct):
    number: int
    order: tuple[int, ...]
    """Places in the design's arms."""
    cases: tuple[str, ...]
    played: list[tuple[str, str]] = []
    """The run and record of each finished round."""
    favourite: int | None = None
    """The round that they liked best, or -1 for no preference."""
    version: Literal[1] = 1
    restarts: list[int] = []
    """A round, for each time that it was void and had to begin again."""


def balanced_orders(count: int) -> list[tuple[int, ...]]:
    """A Williams design: each arm comes in each place, and straight after each other arm, equally often."""
    first = [(place + 1) // 2 if place % 2 else -place // 2 % count for place in range(count)]
    rows = [tuple((arm + shift) % count for arm in first) for shift in range(count)]
    return rows + [row[::-1] for row in rows] if count % 2 else rows


def study_folder(library: Library) -> Path:
    return library.root / PEOPLE / "study"


class Study:
    def __init__(self, library: Library, offers: Offers, cases: tuple[str, ...]) -> None:
        arms = {offers.arm(*pair)[0].name: pair for pair in offers.given}
        if not 2 <= len(arms) <= MOST_ARMS:
            raise InputError(
                f"a study compares 2 to {MOST_ARMS} arms, and each --model under each --latency makes {len(arms)}"
            )
        if not cases:
            raise InputError("a study needs at least one --case (`ivg-stream cases list` shows them)")
        self._library, self._offers, self._arms = library, offers, list(arms.values())
        self._suites = {case: offers.suite_of(case) for case in cases}
        self._design = Design(tuple(arms), cases)
        self._folder = study_folder(library)
        self._lock = threading.Lock()
        if not (path := self._folder / "design.json").exists():
            store(path, self._design)
        elif (old := load(path, Design)) != self._design:
            raise InputError(
                f"{library.root} holds a study of {', '.join(old.arms)} on {', '.join(old.cases)}: "
                "give those again in that order, or another folder"
            )

    def enrol(self) -> str:
        """Gives the participant's code, which is all that their page knows."""
        with self._lock:
            paths = list(self._folder.glob("participants/*.json"))
            if len(paths) >= MOST_PARTICIPANTS:
                raise InputError(f"a study is limited to {MOST_PARTICIPANTS:,} participants")
            code = secrets.token_hex(8)
            store(self._path(code), Participant(len(paths), *self._least_taken(paths)))
            return code

    def _least_taken(self, paths: list[Path]) -> tuple[tuple[int, ...], tuple[str, ...]]:
        """The order with the fewest finishers, and likewise its cases. Someone who may yet finish counts as half."""
        finished, taken = Counter[object](), Counter[object]()
        for path in paths:
            with suppress(InputError):
                other = load(path, Participant)
                done, present = other.favourite is not None, time.time() - path.stat().st_mtime < AWAY_S
                for place in (other.order, (other.order, other.cases)):
                    finished[place] += done
                    taken[place] += 2 if done else present
        order = min(balanced_orders(len(self._arms)), key=lambda each: (taken[each], finished[each]))
        cases = self._design.cases
        turns = [tuple(cases[(at + by) % len(cases)] for at in range(len(order))) for by in range(len(cases))]
        return order, min(turns, key=lambda each: (taken[order, each], finished[order, each]))

    def knows(self, code: str) -> bool:
        return len(code) == 16 and set(code) <= set("0123456789abcdef") and self._path(code).is_file()

    def progress(self, code: str) -> dict[str, object]:
        participant = self._load(code)
        step, played = self._step(participant), len(participant.played)
        return {"code": code, "step": step, "played": played, "rounds": len(participant.order)}

    def assignment(self, code: str) -> Assignment:
        participant = self._expect(code, "play")
        place = len(participant.played)
        case = participant.cases[place]
        return self._offers.as_user("study", self._suites[case], case, *self._arms[participant.order[place]])

    def finish(self, code: str, assignment: Assignment, run: str, record: str) -> None:
        with self._lock:
            # A second tab may have played the same round.
            if self.assignment(code).arm == assignment.arm:
                participant = self._load(code)
                participant.played.append((run, record))
                store(self._path(code), participant)

    def restart(self, code: str) -> None:
        with self._lock:
            participant = self._load(code)
            if (place := len(participant.played)) < len(participant.order):
                participant.restarts.append(place)
                store(self._path(code), participant)

    def rate(self, code: str, marks: Marks) -> None:
        run, record = self._expect(code, "rate").played[-1]
        rate(self._library.run(run), self._library.record(run, record), marks)

    def choose(self, code: str, favourite: int) -> None:
        with self._lock:
            participant = self._expect(code, "choose")
            if not -1 <= favourite < len(participant.order):
                raise InputError("there was no such round")
            participant.favourite = favourite
            store(self._path(code), participant)

    def _step(self, participant: Participant) -> str:
        if participant.played:
            run, record = participant.played[-1]
            if not read_rating(self._library.run(run), self._library.record(run, record)):
                return "rate"
        if len(participant.played) < len(participant.order):
            return "play"
        return "choose" if participant.favourite is None else "done"

    def _expect(self, code: str, step: str) -> Participant:
        if self._step(participant := self._load(code)) != step:
            raise InputError("that is not this participant's next step: load the page again")
        return participant

    def _load(self, code: str) -> Participant:
        if not self.knows(code):
            raise InputError("this study has no such participant")
        return load(self._path(code), Participant)

    def _path(self, code: str) -> Path:
        return self._folder / "participants" / f"{code}.json"
