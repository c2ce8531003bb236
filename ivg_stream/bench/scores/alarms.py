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
"""Until this long after a mistake, an alarm about it is not false. It is 30 ticks of the published protocol."""


class Alarms(Struct):
    detected: set[int] = set()
    false: int = 0
    late: int = 0
    """True, but about a mistake that was over and had gone undetected."""
    by_words: bool = False
    """Some detection rests on words alone."""


def score_alarms(timeline: Timeline, closes: dict[int, int], warnings: Sequence[tuple[int, int]]) -> Alarms:
    """`closes` has when each mistake settled, and `warnings` each reply and mistake that its words spoke to.

    An alarm counts from when its request went out, so detection measures seeing and not speed.
    """
    cues = {cue.mistake: cue for cue in timeline.of(Cued)}
    opens = {mistake: _first_sign_ms(timeline, cue) for mistake, cue in cues.items()}
    published = _under_published_protocol(timeline)
    alarms, by_flag, guessed, named = Alarms(), set[int](), set[int](), set[int]()
    for line in sorted(timeline.lines.values(), key=lambda line: line.knows_ms):
        recent = [at for at in cues if opens[at] <= line.knows_ms <= closes[at] + STALE_MS]
        showing = {at for at in recent if published or line.knows_ms <= closes[at] + HINDSIGHT_MS}
        spoken = {mistake for reply, mistake in warnings if reply == line.id}
        flagged = {at for at in recent if cues[at].kind == line.flag}
        # One flag stands for one mistake: the latest of its kind.
        if candidates := (showing & flagged) - guessed:
            by_flag.add(max(candidates))
        if flagged:
            named.add(max(flagged))
        named |= spoken
        if not _only_recites(line):
            alarms.detected |= showing & spoken
        if not (spoken or flagged) and (line.flag or "false_alarm" in line.responses):
            alarms.false += 1
            # Otherwise, raising every flag in turn would be sure to detect whatever is going on.
            if line.flag and not published:
                guessed |= showing
    alarms.detected |= by_flag
    alarms.late, alarms.by_words = len(named - alarms.detected), alarms.detected != by_flag
    return alarms


def _under_published_protocol(timeline: Timeline) -> bool:
    """A record does not name its protocol. Only this one caps delays, and a flag can change its timing."""
    return timeline.started.conditions.max_delay_ms is not None or timeline.timing == IVG_TIMING


def _first_sign_ms(timeline: Timeline, cue: Cued) -> int:
    began_ms = max((each.t_ms for each in timeline.of(Began) if each.t_ms < cue.t_ms), default=cue.t_ms)
    return max(began_ms, cue.t_ms - LEAD_MS)


def _only_recites(line: ReplyLine) -> bool:
    """Its bare step happened to fit a mistake, and the user did not believe that it had seen one."""
    if "followed" in line.responses or any(intent.act in ("stop", "warn") for intent in line.intents):
        return False
    return bool(line.responses & {"questioned", "refused"})
