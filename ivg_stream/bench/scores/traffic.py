"""What an episode's calls sent, waited and spent."""

from collections import defaultdict

from msgspec import Struct

from ivg_stream.adapters.protocol import Part, Usage
from ivg_stream.bench.scores.timeline import Timeline
from ivg_stream.runtime.events import Replied


class Traffic(Struct, frozen=True):
    sent_bytes: int = 0
    """By the requests whose replies were due within the episode, so that a backlog is not counted as sent."""
    sent_ms: float = 0
    """The time that those bytes had: the episode's, or under a backlog, until the last of them was through."""
    queue_ms: tuple[float, ...] = ()
    """Each reply's wait for a link. Empty if none crossed one."""
    usage: Usage | None = None
    declared: int = 0
    """How many replies gave their own delay. Lost ones are left out, as they are from the delays."""
    parts: dict[str, list[Part]] = {}


def traffic_of(timeline: Timeline, usage: Usage | None) -> Traffic:
    replies = timeline.of(Replied)
    parts = defaultdict(list)
    for reply in replies:
        for name, part in reply.call.parts.items():
            parts[name].append(part)
    due_ms = {each.id: timeline.asked_ms.get(each.id, 0) + (each.delay_ms or 0) for each in replies}
    through = [each for each in replies if due_ms[each.id] <= timeline.end_ms]
    linked = any(each.sending_ms or each.queue_ms for each in replies)
    backlog = linked and len(through) < len(replies)
    return Traffic(
        sum(each.call.sent_bytes for each in through),
        max((due_ms[each.id] for each in through), default=0) if backlog else timeline.end_ms,
        tuple(each.queue_ms for each in replies) if linked else (),
        usage,
        sum(each.call.declared_ms is not None for each in replies if not each.lost),
        dict(parts),
    )
