"""The events of a record that concern requests, speech and the episode as a whole."""

from typing import Literal

from msgspec import Struct

from ivg_stream.adapters.protocol import Call, Form
from ivg_stream.runtime.setup import Conditions, Setup
from ivg_stream.streams.messages import Briefing, Reply
from ivg_stream.users import events as user
from ivg_stream.users.events import Event

FORMAT_VERSION = 2
SIMULATOR_VERSION = 2
"""Goes up with any change that could alter a fingerprint."""


class Started(Event, frozen=True, tag="started"):
    format: int
    simulator: int
    setup: Setup
    conditions: Conditions
    briefing: Briefing
    mistakes: int
    """How many mistakes are scheduled."""
    reference_ms: int
    """The length of a clean run."""
    reference_actions: int
    cap_ms: int
    """A success up to this moment is in time."""


class Requested(Event, frozen=True, tag="requested"):
    request: int
    frame: int
    """The newest frame at that moment."""


class Opened(Event, frozen=True, tag="opened"):
    """A reply's first sentence came in while the rest still streamed."""

    id: int
    delay_ms: float
    text: str


class Replied(Event, frozen=True, tag="replied"):
    """A call came to its end. `t_ms` is when the core was told, which depends on the clock."""

    id: int
    """The request that it answers; in native mode, its place in order."""
    delay_ms: float | None
    """The delay charged. None in native mode."""
    form: Form | Literal["timeout"]
    reply: Reply = Reply()
    call: Call = Call()
    tail_ms: float = 0
    """After an opening: how much later than that the rest was due."""
    lost: bool = False
    overdue: bool = False
    harness_ms: float = 0
    frames: tuple[int, ...] = ()
    """The frames in the request. Empty when every frame was pushed as it came."""
    ahead: tuple[tuple[int, int], ...] = ()
    """Under an uplink, the time and bytes of each frame that was pushed since the last request."""
    queue_ms: float = 0
    """Of the delay, the time spent waiting for a link."""
    sending_ms: float = 0
    """Of the delay, the time spent crossing one."""
    aloud: bool = False
    """It came as audio, and the `Sound` events with its id hold its times and all its words."""

    @property
    def speaks(self) -> bool:
        return self.aloud or bool(self.reply.text.strip())


class Landed(Event, frozen=True, tag="landed"):
    id: int
    reply: Reply = Reply()


class SpeechBegan(Event, frozen=True, tag="speech_began"):
    reply: int


class SpeechEnded(Event, frozen=True, tag="speech_ended"):
    reply: int
    how: Literal["finished", "cut_off", "repeat"]
    """`repeat`: never begun, because the same words were already being spoken."""
    unspoken: str = ""


LineKind = Literal["line", "backchannel", "tic", "aside"]


class Uttered(Event, frozen=True, tag="uttered"):
    """When one of the user's lines or interjections is on the microphone. They are counted together."""

    line: int
    kind: LineKind
    start_ms: int
    end_ms: int


class Sound(Event, frozen=True, tag="sound"):
    """Some of a reply's audio, or of its words, can be played from `at_ms`."""

    id: int
    at_ms: int
    ms: int = 0
    text: str = ""
    last: bool = False
    part: int = 0
    """1 for what follows a text reply's opening."""
    runs_on: bool = False
    """The text continues the text before it, and is not tied to this audio."""
    covers: tuple[int, int] | None = None
    """The text is a transcript of this stretch of the reply's audio."""
    flag: str | None = None


class Hushed(Event, frozen=True, tag="hushed"):
    at_ms: int
    replies: tuple[int, ...] = ()
    """The audio that the model had sent by then, and that was not yet over."""


class TurnEnded(Event, frozen=True, tag="turn_ended"):
    """The model said that it took the user to have finished speaking."""

    at_ms: int


class Played(Event, frozen=True, tag="played"):
    """How much of a reply's audio the user heard."""

    reply: int
    ms: int
    whole: bool
    spans: tuple[tuple[int, int], ...]
    """From when to when. There are several if the audio came more slowly than it plays."""
    sent_ms: int
    """When the last of it had arrived."""
    part: int = 0
    hushed: bool = False


class Ended(Event, frozen=True, tag="ended"):
    success: bool
    reason: str
    goals: dict[str, bool]
    actions: int
    spoke_over_ms: int
    """How long the assistant spoke while the user worked."""


class Pacing(Struct, frozen=True, omit_defaults=True):
    """How well the harness and the model kept up."""

    tick_lag: dict[int, int] = {}
    """On the real clock, the count of ticks by how late they were, in tenths of a millisecond."""
    frames_skipped: int = 0
    frames_dropped: int = 0
    """Dropped by an uplink with `drop`."""
    stray_replies: int = 0
    frame_ms: float | None = None
    """The time that a model which acknowledges spends on a frame."""
    degraded: tuple[str, ...] = ()
    held_ms: int = 0
    """How long its start waited, because other real-time episodes were close to falling behind."""


class NearMiss(Struct, frozen=True):
    """A late warning, measured by playing the episode again with the warning moved earlier."""

    mistake: int
    reply: int
    sooner_ms: int | None
    """How much sooner it had to land. None if even landing on the cue would not have done."""


class Closed(Event, frozen=True, tag="closed"):
    """The last line of a whole record."""

    status: Literal["scored", "void"]
    fingerprint: str
    wall_seconds: float
    pacing: Pacing = Pacing()
    reason: str = ""
    build: str = ""
    """Which version of the assistant played, where that is known."""
    near_misses: tuple[NearMiss, ...] = ()


Arrival = Opened | Replied
Input = Opened | Replied | Uttered | Sound | Hushed | TurnEnded
"""What a driver gives the core, and a replay gives it again."""
AnyEvent = (
    Started | Requested | Opened | Replied | Landed | SpeechBegan | SpeechEnded | Ended | Closed
    | Uttered | Sound | Hushed | TurnEnded | Played | user.Interjected
    | user.Heard | user.Said | user.Ripened | user.Began | user.Stopped | user.Declined | user.Happened
    | user.Puzzled | user.Cued | user.Addressed | user.Settled | user.Consulted | user.Directed
)  # fmt: skip
