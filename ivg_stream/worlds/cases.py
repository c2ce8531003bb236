"""Cases and suites, in the format that users write."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from ivg_stream.worlds.recorded import Recording, fitted

Name = Annotated[str, Meta(min_length=1, max_length=100)]
CameraName = Literal["steady", "head"]
Setting = str | int | float | bool | list[str]


class EventSpec(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A scheduled event. Its world says what `about`, `at` and `using` can name."""

    kind: Name
    """One of the world's mistakes, or `question`, `check_in`, `request` or `plan_change`."""
    about: str = ""
    at: str = ""
    """The point of progress that sets it off."""
    using: str = ""


class Case(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    id: Name
    world: Name
    task: Name
    layout: str = ""
    events: Annotated[tuple[EventSpec, ...], Meta(max_length=50)] = ()
    category: str = ""
    """Only for a case in which the user waits to be told what to do. It is then scored as guidance."""
    capabilities: tuple[str, ...] = ()
    settings: dict[str, Setting] = {}
    """Whatever else its world can be told."""
    files: dict[str, str] = {}
    """The text of each file that it names, so that it needs no disk. Filled in when its suite is loaded."""
    recording: Recording | None = None
    """For the world `recording`, in which the loop is open: nobody hears advice, and nothing can be prevented."""
    camera: CameraName = "steady"
    """In the 3D worlds, `head` is worn by the user: it lags, sways and blurs."""


def placeless(case: Case) -> Case:
    """The case as it is hashed and compared. A video is known by its hash, wherever it lies."""
    return replace(case, recording=replace(case.recording, video="")) if case.recording else case


def drawn_size(case: Case, asked: tuple[int, int]) -> tuple[int, int]:
    return fitted(case.recording.size, asked) if case.recording else asked


class Suite(Struct, frozen=True, forbid_unknown_fields=True):
    cases: Annotated[tuple[Case, ...], Meta(min_length=1)]
    name: str = ""
    version: Literal[1] = 1
    personas: tuple[str, ...] = ("baseline", "classic_novice", "classic_expert")
    newest_frames: Annotated[int, Meta(ge=1, le=100)] = 4
    past_frames: Annotated[int, Meta(ge=0, le=100)] = 0
    """With `newest_frames`, the frame policy for arms that set none."""
