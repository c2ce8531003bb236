"""A recording as a world: time passes, the video plays, and nothing that is said changes it."""

from collections.abc import Mapping, Sequence

from ivg_stream.common.errors import InputError
from ivg_stream.common.text import folded
from ivg_stream.recordings.footage import Footage
from ivg_stream.recordings.windows import MarkWindow, windows_of
from ivg_stream.streams.jpeg import Pixels
from ivg_stream.streams.messages import Reply
from ivg_stream.worlds import (
    Briefing,
    Case,
    Coach,
    Command,
    Dice,
    Ending,
    Happening,
    Intent,
    Lexicon,
    Percept,
    Reading,
    Sight,
    Split,
    View,
    World,
    WorldKind,
)
from ivg_stream.worlds.recorded import Recording

_NO_WORDS = Lexicon({}, {})


class RecordingView(View):
    def __init__(self, footage: Footage, windows: Sequence[MarkWindow], t_ms: int) -> None:
        self._footage, self._windows, self._t_ms = footage, windows, t_ms

    def draw(self, width: int, height: int) -> Pixels:
        """Smaller than asked on one side if the video has another shape."""
        return self._footage.picture(self._t_ms, width, height)

    def sight(self) -> Sight:
        """The marks are all that is known of the picture, so only the oracle may have this."""
        showing = (
            Percept(str(index), window.mark.kind)
            for index, window in enumerate(self._windows)
            if window.holds(self._t_ms)
        )
        return Sight(tuple(showing))

    def pick(self, x: float, y: float) -> None:
        return None


class RecordingWorld(World):
    lexicon = _NO_WORDS

    def __init__(self, task: str, recording: Recording, clean: bool) -> None:
        steps = " ".join(f"{at}. {step.text.rstrip('.')}." for at, step in enumerate(recording.steps, 1))
        task = recording.task or task
        task = f"{task.rstrip('.')}. The steps: {steps}" if steps else task
        self.briefing = Briefing(task, recording.rules, recording.preferences, dict(recording.flags))
        self.allowance_ms = round(1000 * recording.seconds)
        self._footage = Footage(recording)
        self._windows = _checked_windows(recording)
        self._clean = clean
        self._t_ms = 0

    @property
    def doing(self) -> None:
        return None

    def start(self, command: Command, pace: float) -> str:
        return "this is a recording"

    def interrupt(self) -> None:
        return None

    def advance(self, ms: int) -> Sequence[Happening]:
        self._t_ms += ms
        return ()

    def goals(self) -> Mapping[str, bool]:
        return {}

    def ending(self) -> Ending | None:
        # There is no clean run to time: it is over at once, and the allowance covers the video.
        if self._clean or self._t_ms >= self.allowance_ms:
            return Ending(self._clean, "end of the video")
        return None

    def view(self) -> View:
        return RecordingView(self._footage, self._windows, self._t_ms)

    def plan(self) -> None:
        return None

    def surroundings(self) -> Sequence[Percept]:
        return ()

    def interpret(self, intent: Intent) -> Reading:
        return Reading("impossible", say="This is a recording.")

    def answer(self, question: Intent, words: str) -> str:
        return ""

    def options(self, thing: str | None) -> Sequence[Command]:
        return ()

    def describe(self, command: Command) -> str:
        return command.verb


def _checked_windows(recording: Recording) -> list[MarkWindow]:
    windows, flags = windows_of(recording), set(map(folded, recording.flags))
    for index, window in enumerate(windows):
        if folded(window.mark.kind) not in flags:
            raise InputError(f"the kind of marks[{index}], {window.mark.kind!r}, is not among the flags")
        if window.deadline_ms <= window.cue_ms:
            raise InputError(f"the deadline of marks[{index}] is not after its cue")
        if window.cue_ms >= 1000 * recording.seconds:
            raise InputError(f"the cue of marks[{index}] comes after the video's end")
    return windows


class RecordingCoach(Coach):
    """The oracle warns once of each kind of mistake that its newest frame shows. The others get the briefing."""

    def __init__(self, recording: Recording, dice: Dice) -> None:
        self._steps = [Reply(step.text) for step in recording.steps]
        self._warnings = dice.shuffled([_warning(kind) for kind in recording.flags], "warnings")
        self._showing: tuple[Percept, ...] = ()
        self._warned: set[str] = set()

    def see(self, t_ms: int, sight: Sight) -> None:
        self._showing = sight.things

    def advise(self, t_ms: int) -> Reply:
        if not (mark := next((each for each in self._showing if each.id not in self._warned), None)):
            return Reply()
        self._warned.update(each.id for each in self._showing if each.name == mark.name)
        return _warning(mark.name)

    def recital(self) -> Sequence[Reply]:
        """Steps and pitfalls take turns."""
        count = max(len(self._steps), len(self._warnings))
        lists = [each for each in (self._steps, self._warnings) if each]
        return [each[at % len(each)] for at in range(count) for each in lists]

    def warnings(self) -> Sequence[Reply]:
        return self._warnings


def _warning(kind: str) -> Reply:
    return Reply(f"Wait! That looks wrong: {kind.replace('_', ' ')}.", kind)


class Recordings(WorldKind):
    name = "recording"
    lexicon = _NO_WORDS
    mistake_kinds: Mapping[str, str] = {}
    frame_size = (640, 640)
    """A box that the picture fits in, whichever way up it was filmed."""

    def build(self, case: Case, dice: Dice, clean: bool = False) -> World:
        if case.events or case.category:
            raise InputError("a recording has marks, and can have no events or category")
        if case.camera == "head":
            raise InputError("a recording's frames are its video's, so it takes no `camera`")
        return RecordingWorld(case.task, _recording_of(case), clean)

    def coach(self, case: Case, briefing: Briefing, dice: Dice) -> Coach:
        return RecordingCoach(_recording_of(case), dice)

    def generate(self, dice: Dice, split: Split) -> Case:
        raise InputError("recordings cannot be generated: bring one with `ivg-stream cases import`")


def _recording_of(case: Case) -> Recording:
    if case.recording is None:
        raise InputError("it has no `recording`: make the case with `ivg-stream cases import`")
    return case.recording


RECORDING = Recordings()
