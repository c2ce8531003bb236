"""Everything that defines an episode before it starts."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ivg_stream.adapters.frames import FramePolicy
from ivg_stream.adapters.protocol import Mode
from ivg_stream.audio.settings import VoiceSettings
from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.users.personas import Persona
from ivg_stream.worlds.cases import Case

Clock = Literal["virtual", "real"]


class Timing(Struct, frozen=True, forbid_unknown_fields=True):
    tick_ms: Annotated[int, Meta(ge=10, le=5000)] = 100
    frame_ms: Annotated[int, Meta(ge=10, le=60_000)] = 500
    poll_ms: Annotated[int, Meta(ge=0, le=600_000)] = 1000
    in_flight: Annotated[int, Meta(ge=1, le=64)] = 1
    words_per_minute: Annotated[int, Meta(ge=0, le=2000)] = 180
    """At 0, neither speaking nor reacting takes time."""

    def __post_init__(self) -> None:
        if not 10 <= self.tick_ms <= 5000:
            raise InputError("a tick must be from 10 ms to 5 s")

    def takes_frame(self, t_ms: int) -> bool:
        """Whether the camera takes a frame on the tick that begins at `t_ms`."""
        return t_ms // self.frame_ms > (t_ms - self.tick_ms) // self.frame_ms


IVG_TIMING = Timing(tick_ms=1200, frame_ms=1200, poll_ms=2400, words_per_minute=0)


class Setup(Struct, frozen=True):
    """With the arrivals, this decides the whole episode."""

    case: Case
    persona: Persona
    seed: int = 0
    repeat: int = 0
    timing: Timing = Timing()
    mode: Mode = "polled"
    user: str = "simulated"
    """`simulated`, `person`, or the spec of a model."""
    listener: str = ""
    """The spec of a model, or empty for the built-in hearing."""
    voice: VoiceSettings | None = None
    """Set when both sides speak aloud."""

    def dice(self, purpose: str) -> Dice:
        # The world's draws leave out the persona, so that all of a case's personas meet the same scene.
        persona = "" if purpose == "world" else self.persona.name
        return Dice(self.seed, self.repeat, self.case.id, persona, purpose)


class Conditions(Struct, frozen=True):
    """How the assistant is reached and charged. The core never reads these."""

    arm: str
    model: str
    latency: str
    suite: str = ""
    clock: Clock = "virtual"
    frames: FramePolicy = FramePolicy()
    charge: Literal["reply", "first-sentence"] = "reply"
    max_delay_ms: int | None = None
    """The published protocol charges no more than this."""
