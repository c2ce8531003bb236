"""A latency is a sum of stages, from camera to ear."""

import math
from abc import ABC, abstractmethod
from statistics import NormalDist

from msgspec import Struct

from ivg_stream.common.chance import Dice

_NORMAL = NormalDist()


class Load(Struct, frozen=True):
    """What a stage may know of one call."""

    index: int
    measured_ms: float = 0
    sent_bytes: int = 0
    output_tokens: int = 0


class Stage(ABC):
    @abstractmethod
    def delay_ms(self, load: Load, draw: float) -> float:
        """`draw` is uniform between 0 and 1."""


class Measured(Stage):
    def delay_ms(self, load: Load, draw: float) -> float:
        return load.measured_ms


class Fixed(Stage):
    def __init__(self, ms: float) -> None:
        self.ms = ms

    def delay_ms(self, load: Load, draw: float) -> float:
        return self.ms


class Lognormal(Stage):
    def __init__(self, median_ms: float, p90_ms: float) -> None:
        self.median_ms = median_ms
        self.sigma = math.log(p90_ms / median_ms) / _NORMAL.inv_cdf(0.9)

    def delay_ms(self, load: Load, draw: float) -> float:
        return self.median_ms * math.exp(self.sigma * _NORMAL.inv_cdf(draw))


class Trace(Stage):
    """Recorded delays, in order from the start of each episode, and round again when they run out."""

    def __init__(self, delays_ms: tuple[float, ...]) -> None:
        self.delays_ms = delays_ms

    def delay_ms(self, load: Load, draw: float) -> float:
        return self.delays_ms[load.index % len(self.delays_ms)]


class Tokens(Stage):
    def __init__(self, first_ms: float, per_second: float) -> None:
        self.first_ms = first_ms
        self.per_second = per_second

    def delay_ms(self, load: Load, draw: float) -> float:
        return self.first_ms + 1000 * load.output_tokens / self.per_second


class Uplink(Stage):
    def __init__(self, bits_per_second: float) -> None:
        self.bits_per_second = bits_per_second

    def delay_ms(self, load: Load, draw: float) -> float:
        return 8000 * load.sent_bytes / self.bits_per_second


class Loss(Stage):
    """Takes no time, but a share of replies never comes."""

    def __init__(self, share: float) -> None:
        self.share = share

    def delay_ms(self, load: Load, draw: float) -> float:
        return 0


class Charge(Struct, frozen=True):
    delay_ms: float
    lost: bool


class Latency:
    def __init__(self, *stages: Stage) -> None:
        self.stages = stages

    def has(self, kind: type[Stage]) -> bool:
        return any(isinstance(stage, kind) for stage in self.stages)

    @property
    def fixed_ms(self) -> float | None:
        """The delay, if every reply gets the same one."""
        fixed = [stage.ms for stage in self.stages if isinstance(stage, Fixed)]
        return sum(fixed) if len(fixed) == len(self.stages) else None

    def charge(self, load: Load, dice: Dice) -> Charge:
        delay_ms, lost = 0.0, False
        for position, stage in enumerate(self.stages):
            draw = dice.unit("latency", position, load.index)
            delay_ms += stage.delay_ms(load, draw)
            lost |= isinstance(stage, Loss) and draw < stage.share
        return Charge(round(delay_ms, 3), lost)
