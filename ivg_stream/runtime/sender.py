"""The camera's end of the uplink: which frames leave, and when."""

from typing import Generic, TypeVar

from ivg_stream.latency.links import Link
from ivg_stream.latency.stages import Latency, Packet, Uplink
from ivg_stream.runtime.setup import Timing
from ivg_stream.streams.messages import Frame

T = TypeVar("T")


def wire_size(frame: Frame) -> int:
    """Pictures travel in base64."""
    return len(frame.jpeg) * 4 // 3 + len(frame.scene or "")


class Sender(Generic[T]):
    """Every frame leaves as it is taken, unless the uplink has `drop`. `T` is a frame, drawn or not."""

    def __init__(self, latency: Latency, timing: Timing) -> None:
        dropping = [stage for stage in latency.stages if isinstance(stage, Uplink) and stage.drops]
        # The meter learns what a call sent only when it ends, which is too late to decide on a frame.
        self._links = [Link(stage.rates) for stage in dropping]
        self._gap_ms = max(timing.poll_ms, timing.frame_ms)
        self._waiting: tuple[T, Packet] | None = None
        self._ahead: list[Packet] = []
        self._newest = -1
        self._dropped_ids: set[int] = set()
        self.dropped = 0

    def offer(self, item: T, t_ms: int, size: int) -> list[T]:
        """For a model that is sent every frame. Returns those that leave now, and drops an older one still waiting."""
        if self._waiting and self._begins_ms(self._waiting[1][0]) > t_ms:
            self._waiting = None
            self.dropped += 1
        leaving = self.flush()
        self._waiting = item, (t_ms, size)
        return leaving + (self.flush() if self._begins_ms(t_ms) <= t_ms + 0.1 else [])

    def flush(self) -> list[T]:
        """Sends the waiting frame now, because a request needs the newest."""
        if not self._waiting:
            return []
        (item, packet), self._waiting = self._waiting, None
        self._ahead.append(packet)
        for link in self._links:
            link.send(*packet)
        return [item]

    def take_ahead(self) -> tuple[Packet, ...]:
        """The frames that have left since the last request."""
        ahead, self._ahead = tuple(self._ahead), []
        return ahead

    def thin(self, t_ms: int, frames: tuple[Frame, ...]) -> tuple[Frame, ...]:
        """Drops a request's unsent frames, oldest first, until it would not hold up the next request."""
        if not self._links:
            return frames
        if fresh := [frame for frame in frames if frame.id > self._newest]:
            self._newest = fresh[-1].id
            while len(fresh) > 1 and self._through_ms(t_ms, fresh) > t_ms + self._gap_ms:
                self._dropped_ids.add(fresh.pop(0).id)
                self.dropped += 1
            for link in self._links:
                link.send(t_ms, sum(map(wire_size, fresh)))
        return tuple(frame for frame in frames if frame.id not in self._dropped_ids)

    def _begins_ms(self, t_ms: float) -> float:
        return max((link.would_send(t_ms, 1)[0] for link in self._links), default=t_ms)

    def _through_ms(self, t_ms: int, frames: list[Frame]) -> float:
        return max(link.would_send(t_ms, sum(map(wire_size, frames)))[1] for link in self._links)
