"""The verdicts on a recording's marked mistakes. Nobody acts on a warning, so its arrival is what counts."""

from msgspec import Struct

from ivg_stream.bench.scores.timeline import ReplyLine, Timeline
from ivg_stream.bench.scores.verdicts import Outcome, Verdict
from ivg_stream.common.text import folded
from ivg_stream.recordings.claims import ClaimedMarks, ClaimReader
from ivg_stream.recordings.windows import MarkWindow, windows_of
from ivg_stream.worlds.recorded import Recording

MARK_OUTCOMES: tuple[Outcome, ...] = ("warned", "late", "missed")
HINDSIGHT_MS = 10_000
"""A reply that was asked for up to this long after a deadline can still be about that mistake."""


class MarkScores(Struct, frozen=True):
    verdicts: tuple[Verdict, ...] = ()
    late_warnings: int = 0
    false_alarms: int = 0

    @property
    def warned(self) -> int:
        return sum(verdict.outcome == "warned" for verdict in self.verdicts)


def score_marks(timeline: Timeline, recording: Recording) -> MarkScores:
    windows, reader = windows_of(recording), ClaimReader(recording)
    first: dict[int, ReplyLine] = {}
    late_warnings = false_alarms = 0
    for line in timeline.lines.values():
        for claim in reader.claims(line.text, line.flag):
            meant = _marks_meant(line, claim, windows)
            false_alarms += not meant
            if meant and not (window := windows[meant[0]]).holds(line.arrives_ms):
                # Repeating a warning while its mistake still shows is no further fault.
                late_warnings += meant[0] not in first or not window.holds(line.knows_ms)
            for index in meant:
                first.setdefault(index, line)
    verdicts = (_verdict(timeline, index, window, first.get(index)) for index, window in enumerate(windows))
    return MarkScores(tuple(verdicts), late_warnings, false_alarms)


def _marks_meant(line: ReplyLine, claim: ClaimedMarks, windows: list[MarkWindow]) -> list[int]:
    """A slow warning of one mistake is never taken for a quick warning of the next."""
    open_now = [at for at in sorted(claim) if windows[at].holds(line.arrives_ms)]
    seen = [at for at in sorted(claim) if line.knows_ms >= windows[at].cue_ms]
    recent = [at for at in seen if line.knows_ms <= windows[at].deadline_ms + HINDSIGHT_MS]
    if timely := [at for at in open_now if at in seen]:
        return timely
    showing = [at for at in recent if windows[at].holds(line.knows_ms)]
    last_ms = max((windows[at].deadline_ms for at in recent), default=0)
    return showing or [at for at in recent if windows[at].deadline_ms == last_ms] or open_now


def _verdict(timeline: Timeline, index: int, window: MarkWindow, line: ReplyLine | None) -> Verdict:
    outcome: Outcome = "missed" if line is None else "warned" if window.holds(line.arrives_ms) else "late"
    first_look_ms = timeline.request_from(timeline.frame_from(window.cue_ms))
    margin_ms = window.deadline_ms - line.arrives_ms if line else 0
    return Verdict(
        index, folded(window.mark.kind), False, outcome, window.cue_ms, window.deadline_ms,
        flagged=outcome == "warned",
        looked=first_look_ms is not None and first_look_ms <= window.deadline_ms,
        reply=line.id if line else None,
        missed_by_ms=-margin_ms if outcome == "late" else None,
        lead_ms=margin_ms if outcome == "warned" else None,
    )  # fmt: skip
