"""What a judge is shown: each spoken line, beside the truth at the moment when it arrived."""

from collections import deque

from msgspec import Struct

from ivg_stream.bench.scores.timeline import Timeline
from ivg_stream.bench.story import tell
from ivg_stream.runtime.episode import Episode
from ivg_stream.runtime.events import Landed
from ivg_stream.runtime.record import Record
from ivg_stream.runtime.replay import CannotReplay, Replay
from ivg_stream.users.events import Cued

RECENT_BEATS = 6
MOST_THINGS = 40
LONGEST_TEXT = 1200
STORY_BEATS = 150


class Moment(Struct, frozen=True):
    reply: int
    progress: float
    facts: dict[str, object]


def moments(record: Record) -> list[Moment]:
    """Raises CannotReplay unless the record plays again as it was, since the truth would then be another's."""
    timeline, beats = Timeline(record), [beat for beat in tell(record) if beat.kind != "saw"]
    landed = {event.id for event in timeline.of(Landed)}
    waiting = deque(line for line in timeline.lines.values() if line.text and line.id in landed)
    replay, found = Replay(record), []
    for outgoing in replay:
        while waiting and waiting[0].arrives_ms <= outgoing.t_ms:
            line = waiting.popleft()
            before = [beat for beat in beats if beat.t_ms < line.arrives_ms][-RECENT_BEATS:]
            facts: dict[str, object] = {
                "at_seconds": line.arrives_ms / 1000,
                "just_before": [
                    f"{beat.t_ms / 1000:.1f} s: {beat.sentence[:LONGEST_TEXT]}" for beat in before
                ],
                **_truth(replay.episode, timeline),
                "assistant_says": line.text[:LONGEST_TEXT],
            }
            found.append(Moment(line.id, min(1, line.arrives_ms / max(1, timeline.end_ms)), facts))
    replay.episode.take_events()
    if not record.closed or replay.episode.fingerprint != record.closed.fingerprint:
        raise CannotReplay("it does not replay as it was recorded")
    return found


def briefing_of(record: Record) -> dict[str, object]:
    briefing = record.started.briefing
    return {"task": briefing.task, "rules": briefing.rules, "preferences": briefing.preferences}


def story_of(record: Record) -> dict[str, object]:
    assert record.ended
    beats = [beat for beat in tell(record) if beat.kind != "saw"][:STORY_BEATS]
    return {
        "what_happened": [f"{beat.t_ms / 1000:.1f} s: {beat.sentence[:300]}" for beat in beats],
        "ending": record.ended.reason,
        "goals_at_the_end": record.ended.goals,
    }


def _truth(episode: Episode, timeline: Timeline) -> dict[str, object]:
    world, lapse = episode.world, episode.user.schedule.active
    cue = next(
        (cue for cue in timeline.of(Cued) if lapse and lapse.cued and cue.mistake == lapse.index), None
    )
    known = {thing.id: thing for thing in world.view().sight().things}
    for thing in world.surroundings():
        if thing.in_view:
            known.setdefault(thing.id, thing)
    things = [
        " ".join(filter(None, [*thing.qualities, thing.name, "(held)" * thing.held]))
        + f" at {thing.where}" * bool(thing.where)
        + f", reading {thing.text!r}" * bool(thing.text)
        for thing in list(known.values())[:MOST_THINGS]
    ]
    return {
        "user_is_doing": world.describe(world.doing) if world.doing else "nothing",
        "mistake_under_way": f"{cue.kind}, about {', '.join(cue.subjects)}" if cue else "none",
        "goals": dict(world.goals()),
        "things": things,
    }
