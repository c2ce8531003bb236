"""What a judge is shown: each spoken line, beside the truth at the moment when it arrived."""

from collections import deque

from msgspec import Struct

from ivg_stream.bench.scores.timeline import Timeline
from ivg_stream.bench.story import tell
from ivg_stream.runtime.events import Landed, Sound
from ivg_stream.runtime.fingerprint import fingerprint
from ivg_stream.runtime.record import Record
from ivg_stream.runtime.redraw import CannotRedraw, Redraw
from ivg_stream.users.events import Cued, Settled
from ivg_stream.worlds.language import Percept
from ivg_stream.worlds.protocol import World

RECENT_ENTRIES = 6
MOST_THINGS = 40
LONGEST_TEXT = 1200
STORY_ENTRIES = 150


class Moment(Struct, frozen=True):
    reply: int
    progress: float
    facts: dict[str, object]


def moments(record: Record) -> list[Moment]:
    """Raises CannotRedraw."""
    if not record.closed or fingerprint(record.events) != record.closed.fingerprint:
        raise CannotRedraw("its events do not match its fingerprint")
    timeline, story = Timeline(record), [entry for entry in tell(record) if entry.kind != "saw"]
    landed = {event.id for event in timeline.of(Landed)} | {event.id for event in timeline.of(Sound)}
    waiting = deque(line for line in timeline.lines.values() if line.text and line.id in landed)
    redraw, found = Redraw(record), []
    for t_ms in redraw:
        while waiting and waiting[0].arrives_ms <= t_ms:
            line = waiting.popleft()
            before = [entry for entry in story if entry.t_ms < line.arrives_ms][-RECENT_ENTRIES:]
            facts: dict[str, object] = {
                "at_seconds": line.arrives_ms / 1000,
                "just_before": [
                    f"{entry.t_ms / 1000:.1f} s: {entry.sentence[:LONGEST_TEXT]}" for entry in before
                ],
                **_truth(redraw.world, t_ms, timeline),
                "assistant_says": line.text[:LONGEST_TEXT],
            }
            found.append(Moment(line.id, min(1, line.arrives_ms / max(1, timeline.end_ms)), facts))
    return found


def briefing_of(record: Record) -> dict[str, object]:
    briefing = record.started.briefing
    return {"task": briefing.task, "rules": briefing.rules, "preferences": briefing.preferences}


def story_of(record: Record) -> dict[str, object]:
    assert record.ended
    story = [entry for entry in tell(record) if entry.kind != "saw"][:STORY_ENTRIES]
    return {
        "what_happened": [f"{entry.t_ms / 1000:.1f} s: {entry.sentence[:300]}" for entry in story],
        "ending": record.ended.reason,
        "goals_at_the_end": record.ended.goals,
    }


def _truth(world: World, t_ms: int, timeline: Timeline) -> dict[str, object]:
    settled = {each.mistake for each in timeline.of(Settled) if each.t_ms < t_ms}
    cue = next((cue for cue in timeline.of(Cued) if cue.t_ms < t_ms and cue.mistake not in settled), None)
    known = {thing.id: thing for thing in world.view().sight().things}
    for thing in world.surroundings():
        if thing.in_view:
            known.setdefault(thing.id, thing)
    return {
        "user_is_doing": world.describe(world.doing) if world.doing else "nothing",
        "mistake_under_way": f"{cue.kind}, about {', '.join(cue.subjects)}" if cue else "none",
        "goals": dict(world.goals()),
        "things": [_in_words(thing) for thing in list(known.values())[:MOST_THINGS]],
    }


def _in_words(thing: Percept) -> str:
    name = " ".join(filter(None, [*thing.qualities, thing.name, "(held)" if thing.held else ""]))
    return (
        name
        + (f" at {thing.where}" if thing.where else "")
        + (f", reading {thing.text!r}" if thing.text else "")
    )
