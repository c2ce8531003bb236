"""A latency is a sum of stages, from camera to ear."""

import math
from abc import ABC, abstractmethod
from statistics import NormalDist

from msgspec import Struct

from ivg_stream.common.chance import Dice
from ivg_stream.latency.links import Link, Rates

_NORMAL = NormalDist()

Packet = tuple[int, int]
"""When a frame was taken, in world milliseconds, and its bytes."""


class Load(Struct, frozen=True):
    """What a stage may know of one call."""

    index: int
    measured_ms: float = 0
    sent_bytes: int = 0
    output_tokens: int = 0
    declared_ms: float = 0
    reply_bytes: int = 0
    asked_ms: int = 0
    ahead: tuple[Packet, ...] = ()
    """The frames that left before the request did. `sent_bytes` includes them."""
    holds_ms: float | None = None
    """How long it keeps a model that answers one request at a time from the next."""


class LatencyStage(ABC):
    """A step that takes each call its own time, whatever other calls are doing."""

    @abstractmethod
    def delay_ms(self, load: Load, draw: float) -> float:
        """`draw` is uniform between 0 and 1."""


class Measured(LatencyStage):
    def delay_ms(self, load: Load, draw: float) -> float:
        return load.measured_ms


class Declared(LatencyStage):
    def delay_ms(self, load: Load, draw: float) -> float:
        return load.declared_ms


class Fixed(LatencyStage):
    def __init__(self, ms: float) -> None:
        self.ms = ms

    def delay_ms(self, load: Load, draw: float) -> float:
        return self.ms


class Lognormal(LatencyStage):
    def __init__(self, median_ms: float, p90_ms: float) -> None:
        self.median_ms = median_ms
        self.sigma = math.log(p90_ms / median_ms) / _NORMAL.inv_cdf(0.9)

    def delay_ms(self, load: Load, draw: float) -> float:
        return self.median_ms * math.exp(self.sigma * _NORMAL.inv_cdf(draw))


class Trace(LatencyStage):
    """Recorded delays, in order from the start of each episode, and round again when they run out."""

    def __init__(self, delays_ms: tuple[float, ...]) -> None:
        self.delays_ms = delays_ms

    def delay_ms(self, load: Load, draw: float) -> float:
        return self.delays_ms[load.index % len(self.delays_ms)]


class TokenRate(LatencyStage):
    def __init__(self, first_ms: float, per_second: float) -> None:
        self.first_ms = first_ms
        self.per_second = per_second

    def delay_ms(self, load: Load, draw: float) -> float:
        return self.first_ms + 1000 * load.output_tokens / self.per_second


class Uplink(Struct, frozen=True):
    """Frames and requests share it."""

    rates: Rates
    drops: bool = False


class Downlink(Struct, frozen=True):
    """Replies share it."""

    rates: Rates


class Loss(LatencyStage):
    """Takes no time, but a share of replies never comes."""

    def __init__(self, share: float) -> None:
        self.share = share

    def delay_ms(self, load: Load, draw: float) -> float:
        return 0


class Charge(Struct, frozen=True):
    delay_ms: float
    lost: bool
    queue_ms: float = 0
    """Of the delay, the time spent waiting for a link, or for a model that is still on an earlier request."""
    sending_ms: float = 0
    """Of the delay, the time spent crossing one."""


class Latency:
    def __init__(self, *stages: LatencyStage | Uplink | Downlink) -> None:
        self.stages = stages

    def has(self, kind: type[LatencyStage | Uplink | Downlink]) -> bool:
        return any(isinstance(stage, kind) for stage in self.stages)

    @property
    def fixed_ms(self) -> float | None:
        """The delay, if every reply gets the same one."""
        fixed = [stage.ms for stage in self.stages if isinstance(stage, Fixed)]
        return sum(fixed) if len(fixed) == len(self.stages) else None


class Route:
    """One episode's calls under a latency. It remembers what its links have carried."""

    def __init__(self, latency: Latency, dice: Dice) -> None:
        self._stages = latency.stages
        self._dice = dice
        self._links = {
            position: Link(stage.rates)
            for position, stage in enumerate(latency.stages)
            if not isinstance(stage, LatencyStage)
        }
        self._sent: dict[tuple[int, int], list[tuple[float, float]]] = {}
        self._model_free_ms = 0.0

    def charge(self, load: Load, last: bool = True) -> Charge:
        """A reply can be charged twice: for its first sentence, and `last` as a whole. Its request crosses once."""
        earlier = [packet for packet in load.ahead if packet[0] < load.asked_ms]
        sizes = [size for _, size in earlier]
        sizes.append(max(0, load.sent_bytes - sum(sizes)))
        # When each earlier frame has passed the stages so far. The last entry is the request, and later its reply.
        times: list[float] = [*(t_ms for t_ms, _ in earlier), load.asked_ms]
        queue_ms, sending_ms, lost = 0.0, 0.0, False
        for position, stage in enumerate(self._stages):
            if isinstance(stage, Measured):
                wait_ms = max(0, self._model_free_ms - times[-1])
                queue_ms, times[-1] = queue_ms + wait_ms, times[-1] + wait_ms
                # A timeout has no `holds_ms`, but still holds a model that is known to take one request at a time.
                if last and (load.holds_ms is not None or self._model_free_ms):
                    self._model_free_ms = times[-1] + (load.holds_ms or load.measured_ms)
            if isinstance(stage, LatencyStage):
                draw = self._dice.unit("latency", position, load.index)
                delay_ms = stage.delay_ms(load, draw)
                times = [t_ms + delay_ms for t_ms in times]
                lost |= isinstance(stage, Loss) and draw < stage.share
                continue
            link, key = self._links[position], (position, load.index)
            if isinstance(stage, Downlink):
                crossings = [link.send(times[-1], load.reply_bytes)]
            else:
                crossings = self._sent.pop(key, []) or list(map(link.send, times, sizes))
                if not last:
                    self._sent[key] = crossings
            begins_ms, through_ms = (max(times[-1], each) for each in crossings[-1])
            queue_ms += begins_ms - times[-1]
            sending_ms += through_ms - begins_ms
            times[-len(crossings) :] = [*(each for _, each in crossings[:-1]), through_ms]
        return Charge(round(times[-1] - load.asked_ms, 3), lost, round(queue_ms, 1), round(sending_ms, 1))
