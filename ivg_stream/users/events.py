"""The events of a record that concern the user and their world. Times are world milliseconds."""

from typing import Literal

from msgspec import Struct

from ivg_stream.adapters.protocol import Usage
from ivg_stream.worlds.language import Intent
from ivg_stream.worlds.protocol import Command, Remark

Response = Literal[
    "followed",  # changed what they do, or what they believe
    "persuaded",  # followed, though it goes against their own plan
    "deferred",  # kept for later
    "noted",  # called for nothing
    "paused",
    "answered",
    "stale",  # already done
    "questioned",  # too vague, or they want a reason
    "impossible",
    "false_alarm",
    "refused",  # they did not trust it
    "tuned_out",  # they had stopped listening
    "not_understood",
]


class Event(Struct, frozen=True, omit_defaults=True, tag_field="type", gc=False):
    # Events hold no cycles, and a collection that walked through them all would stall the real clock.
    t_ms: int


class Heard(Event, frozen=True, tag="heard"):
    """A clause has been spoken, and the user has had time to react."""

    reply: int
    text: str
    spoken_ms: int
    """When its last word was spoken."""
    intents: tuple[Intent, ...]
    responses: tuple[Response, ...]
    """One for each intent."""


class Puzzled(Event, frozen=True, tag="puzzled"):
    """A step that had waited its turn made no sense when that came, so the user dropped or queried it."""

    reply: int


class Said(Event, frozen=True, tag="said"):
    """The user spoke."""

    text: str
    aside: int | None = None
    """With `remark`, which scheduled aside this was."""
    remark: Remark | None = None


class Interjected(Event, frozen=True, tag="interjected"):
    """In a voice run, the user made a sound that calls for no reaction."""

    kind: Literal["backchannel", "tic", "aside"]
    text: str


class Ripened(Event, frozen=True, tag="ripened"):
    """The moment that a standing request asked about has come."""

    aside: int


class Began(Event, frozen=True, tag="began"):
    command: Command
    label: str
    advised_by: int | None = None
    """The reply that asked for it."""
    unplanned: bool = False
    """Asked for, and no part of the user's own plan."""


class Stopped(Event, frozen=True, tag="stopped"):
    how: Literal["done", "interrupted", "failed"]


class Declined(Event, frozen=True, tag="declined"):
    """The body refused a command."""

    command: Command
    reason: str


class Happened(Event, frozen=True, tag="happened"):
    text: str


class Cued(Event, frozen=True, tag="cued"):
    """A mistake has begun to show."""

    mistake: int
    kind: str
    ruinous: bool
    subjects: tuple[str, ...]


class Addressed(Event, frozen=True, tag="addressed"):
    """The user heard advice that speaks to a mistake, before or after its commit."""

    mistake: int
    reply: int
    heeded: bool


class Settled(Event, frozen=True, tag="settled"):
    """A mistake has committed, or no longer can."""

    mistake: int
    prevented: bool


class Consulted(Event, frozen=True, tag="consulted"):
    """A model stood in for the user or their hearing. Replay reads its answer from here."""

    role: Literal["user", "listener"]
    answer: str
    usable: bool
    usage: Usage | None = None


class Directed(Event, frozen=True, tag="directed"):
    """A person who plays the user gave an order."""

    command: Command | None = None
    say: str = ""
    interrupt: bool = False
    give_up: bool = False
