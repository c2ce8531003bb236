"""The rule that turns a mark into a window, from a cue to a deadline."""

import re
from collections.abc import Callable

from msgspec import Struct

from ivg_stream.common.durations import parse_duration
from ivg_stream.common.errors import InputError
from ivg_stream.worlds.recorded import Mark, Recording

_MOMENT = re.compile(r"\s*(start|end)\s*(?:([+-])(.+))?", re.IGNORECASE)


class MarkWindow(Struct, frozen=True):
    """It includes both the cue and the deadline."""

    mark: Mark
    cue_ms: int
    deadline_ms: int

    def holds(self, t_ms: int) -> bool:
        return self.cue_ms <= t_ms <= self.deadline_ms


def window_rule(cue: str, deadline: str) -> Callable[[Mark], MarkWindow]:
    cue_of, deadline_of = _moment("cue", cue), _moment("deadline", deadline)
    return lambda mark: MarkWindow(mark, cue_of(mark), deadline_of(mark))


def windows_of(recording: Recording) -> list[MarkWindow]:
    return list(map(window_rule(recording.cue, recording.deadline), recording.marks))


def _moment(name: str, rule: str) -> Callable[[Mark], int]:
    if not (match := _MOMENT.fullmatch(rule)):
        raise InputError(f"the {name} {rule[:40]!r}: write it like start, end, start+3s or end-500ms")
    side = match[1].lower()
    shift_ms = parse_duration(match[3]) * (1 if match[2] == "+" else -1) if match[2] else 0
    return lambda mark: max(0, round(1000 * float(getattr(mark, side)) + shift_ms))
