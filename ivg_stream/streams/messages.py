"""Everything that an assistant can be told, and what it can say."""

from typing import Literal

from msgspec import Struct


class Briefing(Struct, frozen=True):
    """What the assistant knows before the clock starts."""

    task: str
    rules: tuple[str, ...] = ()
    preferences: tuple[str, ...] = ()
    flags: dict[str, str] = {}
    """The names that a reply's `flag` can take, each with its meaning."""


class Frame(Struct, frozen=True):
    """One picture from the user's camera."""

    id: int
    t_ms: int
    jpeg: bytes
    scene: str | None = None
    """In text mode, the scene in words; `jpeg` is then empty."""


class Utterance(Struct, frozen=True):
    """A line said aloud."""

    t_ms: int
    text: str
    speaker: Literal["user", "assistant"] = "user"


class Observation(Struct, frozen=True):
    """What one reply may draw on. Nothing in it is newer than `t_ms`."""

    t_ms: int
    briefing: Briefing
    frames: tuple[Frame, ...]
    """Oldest first, as the frame policy chose them."""
    conversation: tuple[Utterance, ...] = ()
    """The user's lines, and the assistant's own that have landed."""
    memory: str = ""
    """The assistant's last note to itself."""
    poll: int = 0


class Reply(Struct, frozen=True, omit_defaults=True):
    """What an assistant answers. Only `text` reaches the user, and empty text is silence."""

    text: str = ""
    flag: str | None = None
    done: bool = False
    memory: str | None = None
