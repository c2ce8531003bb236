"""Which frames a model is sent, and in what form."""

from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct

T = TypeVar("T")
Newest = Annotated[int, Meta(ge=1, le=100)]
Past = Annotated[int, Meta(ge=0, le=100)]
Side = Annotated[int, Meta(ge=16, le=4096)]
JpegQuality = Annotated[int, Meta(ge=1, le=100)]
Look = Literal["clear", "blurred", "blank", "text"]


class FramePolicy(Struct, frozen=True, forbid_unknown_fields=True):
    newest: Newest = 4
    past: Past = 0
    """How many more frames to spread over the time before the newest ones."""
    size: tuple[Side, Side] | None = None
    """Width and height. None is the world's own."""
    quality: JpegQuality = 80
    look: Look = "clear"


_USUAL = FramePolicy()


class Frames(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The frame settings that a user gives. Counts that are None are left to the suite."""

    newest: Newest | None = None
    past: Past | None = None
    size: tuple[Side, Side] | None = None
    quality: JpegQuality = _USUAL.quality
    look: Look = _USUAL.look

    def policy(self, newest: int = _USUAL.newest, past: int = _USUAL.past) -> FramePolicy:
        """The arguments are the suite's counts. Setting `newest` alone also turns the past frames off."""
        if self.past is not None or self.newest:
            past = self.past or 0
        return FramePolicy(self.newest or newest, past, self.size, self.quality, self.look)


class FrameWindow(Generic[T]):
    """Keeps what a policy sends, and no more: memory stays flat, and old picks stay in a prompt cache."""

    def __init__(self, policy: FramePolicy) -> None:
        self._policy = policy
        self._past: list[tuple[int, T]] = []
        self._newest: list[tuple[int, T]] = []

    def add(self, t_ms: int, item: T) -> None:
        self._newest.append((t_ms, item))
        if len(self._newest) > self._policy.newest:
            self._past.append(self._newest.pop(0))
        if len(self._past) > self._policy.past:
            # The very first frame stays; of the rest, drop the one whose loss leaves the smallest gap.
            times = [when for when, _ in self._past] + [self._newest[0][0]]
            gaps = range(1, len(self._past))
            del self._past[min(gaps, key=lambda at: times[at + 1] - times[at - 1], default=0)]

    def items(self) -> list[T]:
        return [item for _, item in (*self._past, *self._newest)]
