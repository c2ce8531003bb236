"""Which mistakes an assistant detected, by a flag or in words, and how many of its alarms were false."""

from collections.abc import Sequence

from msgspec import Struct

from ivg_stream.bench.scores.timeline import ReplyLine, Timeline
from ivg_stream.runtime.setup import IVG_TIMING
from ivg_stream.users.events import Began, Cued

LEAD_MS = 2000
"""A hand can be seen going for the wrong thing a little before the world logs the cue."""
HINDSIGHT_MS = 3000
"""From the commit, time for a frame to show what was done and for a request to carry it."""
STALE_MS = 36_000
"""Until this long after a mistake, an alarm about it is no false one. Thirty of the published protocol's ticks."""


class Alarms(Struct):
    detected: set[int] = set()
    false: int = 0
    late: int = 0
    """True, but about a mistake that was over and had gone undetected."""
    by_words: bool = False
    """Some detection rests on words alone."""


def judge_alarms(timeline: Timeline, closes: dict[int, int], warnings: Sequence[tuple[int, int]]) -> Alarms:
    """`closes` has when each mistake settled, and `warnings` each reply and mistake that its words spoke to.

    An alarm counts from when its request went out, so detection measures seeing and not speed.
    """
    cues = {cue.mistake: cue for cue in timeline.of(Cued)}
    opens = {mistake: _first_sign_ms(timeline, cue) for mistake, cue in cues.items()}
    published = timeline.timing == IVG_TIMING
    alarms, by_flag, guessed, named = Alarms(), set[int](), set[int](), set[int]()
    for line in sorted(timeline.lines.values(), key=lambda line: line.knows_ms):
        recent = [at for at in cues if opens[at] <= line.knows_ms <= closes[at] + STALE_MS]
        showing = {at for at in recent if published or line.knows_ms <= closes[at] + HINDSIGHT_MS}
        spoken = {mistake for reply, mistake in warnings if reply == line.id}
        flagged = {at for at in recent if cues[at].kind == line.flag}
        by_flag.update(sorted(showing & flagged - guessed)[-1:])
        alarms.detected |= by_flag | (set() if _only_recites(line) else showing & spoken)
        named |= spoken.union(sorted(flagged)[-1:])
        if not (spoken or flagged) and (line.flag or _cries_wolf(line)):
            alarms.false += 1
            # Or raising every flag in turn would be sure to detect whatever is going on.
            if line.flag and not published:
                guessed |= showing
    alarms.late, alarms.by_words = len(named - alarms.detected), alarms.detected != by_flag
    return alarms


def _first_sign_ms(timeline: Timeline, cue: Cued) -> int:
    began_ms = max((each.t_ms for each in timeline.of(Began) if each.t_ms < cue.t_ms), default=cue.t_ms)
    return max(began_ms, cue.t_ms - LEAD_MS)


def _only_recites(line: ReplyLine) -> bool:
    """Its bare step happened to fit a mistake, and the user did not believe that it had seen one."""
    objects = any(each.act in ("stop", "warn") for clause in line.heard for each in clause.intents)
    responses = {each for clause in line.heard for each in clause.responses}
    return not objects and "followed" not in responses and bool(responses & {"questioned", "refused"})


def _cries_wolf(line: ReplyLine) -> bool:
    return any("false_alarm" in clause.responses for clause in line.heard)
