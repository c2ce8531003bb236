"""What a world must supply. The world decides what advice means; the user decides whether to take it.

A world does no I/O, reads no clock, draws chance only from its Dice, and survives `copy.deepcopy`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from ivg_stream.common.chance import Dice
from ivg_stream.streams.jpeg import Pixels
from ivg_stream.streams.messages import Briefing, Reply
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.language import Command as Command
from ivg_stream.worlds.language import Condition, Intent, Lexicon, Percept, Situation
from ivg_stream.worlds.meanings import plain_meaning


class Happening(Struct, frozen=True):
    """A change worth a line in the record, such as `the patty is smoking`."""

    text: str
    say: str = ""
    """What the user says aloud about it, if anything."""
    failed: bool = False
    """The current command could not be finished."""


class Sight(Struct, frozen=True):
    """What a frame shows, and no more. Only the oracle and text mode get it."""

    things: tuple[Percept, ...]
    gesture: str = ""
    """The verb that the body is visibly doing; the thing that it is done to has `focus`."""
    place: str = ""
    hands: bool = True
    """False if the frame does not show what the hands hold, or that they are empty."""


class View(ABC):
    """A snapshot of the world through the camera. Cheap to take, never changes, safe on any thread."""

    @abstractmethod
    def draw(self, width: int, height: int) -> Pixels: ...

    @abstractmethod
    def sight(self) -> Sight:
        """The same whatever size frames are drawn at."""

    @abstractmethod
    def pick(self, x: float, y: float) -> str | None:
        """The id of the thing at a point, given as fractions of the width and height."""

    def warm_up(self) -> None:
        """Build now whatever the episode's later frames will need. The real clock asks before it starts."""
        return None


Fit = Literal["helpful", "underway", "early", "done", "unplanned", "groundless", "vague", "impossible"]


class Reading(Struct, frozen=True):
    """How a `do`, `avoid`, `warn` or `inform` fits what the user knows and means to do.

    helpful: news worth acting on, or any workable instruction to a user who has no plan.
    underway: they are doing it or about to; also a statement that calls for nothing.
    early: part of the task, but for later.
    done: already done.
    unplanned: possible but not in their plan. It may well be wrong, and they may well follow it.
    groundless: warns of or forbids something that is not happening.
    vague: they cannot tell what is meant; `say` is their question.
    impossible: `say` is the reason.
    """

    fit: Fit
    commands: tuple[Command, ...] = ()
    """What following it takes."""
    say: str = ""


Stage = Literal["hidden", "cued", "committed", "averted"]


class Mistake(ABC):
    """A scheduled false belief or lapse. From `begin` until `realise`, it bends `World.plan`."""

    kind: str
    ruinous: bool
    """Left alone, it fails the task."""
    subjects: tuple[str, ...]
    """The lexicon's names for the things that it concerns."""

    @abstractmethod
    def begin(self) -> bool:
        """Start if the task has come to the right point. Asked between commands, one mistake at a time."""

    @abstractmethod
    def stage(self) -> Stage:
        """Read from the state of the world on every tick, until it is `committed` or `averted`."""

    @abstractmethod
    def addressed_by(self, intent: Intent) -> bool:
        """Whether this would make a person see this very mistake. Also asked soon after it has ended."""

    def encouraged_by(self, intent: Intent) -> bool:
        """Whether this asks for the mistake, or forbids what would put it right."""
        return False

    def is_guess(self, intent: Intent) -> bool:
        """Whether advice that addresses it could have been given blind, as `that's the wrong one` can."""
        return False

    @abstractmethod
    def realise(self) -> None:
        """The user sees it. From now on the plan avoids it, or repairs what it did."""

    @abstractmethod
    def shows_in(self, sight: Sight) -> bool:
        """Whether the cue is in this frame."""


class Remark(Struct, frozen=True, omit_defaults=True):
    """Something that the user brings up, with the truth for scoring the answer."""

    kind: Literal["question", "check_in", "request", "plan_change", "task"]
    text: str
    topic: str = ""
    """What was asked, in the world's own terms, so that the oracle need not parse English."""
    truth: str = ""
    accept: tuple[tuple[str, ...], ...] = ()
    """A right answer has a phrase from every group; one with only some is partly right."""
    reject: tuple[str, ...] = ()
    """The other answers that could have been given. A check-in whose truth is `yes` or `no` needs no phrases."""
    about: tuple[str, ...] = ()
    """The names of the thing that it is about, so that news of another thing is not taken for an answer."""


class Aside(ABC):
    """A scheduled question, check-in, standing request or change of plan."""

    @abstractmethod
    def raise_if_due(self) -> Remark | None:
        """Asked between commands until it returns a remark. A change of plan takes effect here."""

    def raise_now(self) -> None:
        """A record is being drawn again, and says that this was raised now."""
        self.raise_if_due()

    def ripe(self) -> bool:
        """For a standing request: the moment that the user asked to be told of has come."""
        return False


class Ending(Struct, frozen=True):
    success: bool
    reason: str
    """`won`, `burned`, `wrong serve` and the like."""


class World(ABC):
    """One episode's world: the user's body, their know-how, and the events in store for them."""

    briefing: Briefing
    lexicon: Lexicon
    mistakes: Sequence[Mistake] = ()
    asides: Sequence[Aside] = ()
    allowance_ms: int = 0
    """Time that the scheduled events, or being talked through the task, fairly add to a clean run."""

    @property
    @abstractmethod
    def doing(self) -> Command | None:
        """The command under way."""

    @abstractmethod
    def start(self, command: Command, pace: float) -> str | None:
        """Begin a command, or give the reason why not. `pace` is 1 for an average person; 2 is twice it."""

    @abstractmethod
    def interrupt(self) -> None:
        """Give up the command under way, unless it has committed: then it runs to its end."""

    @abstractmethod
    def advance(self, ms: int) -> Sequence[Happening]: ...

    @abstractmethod
    def goals(self) -> Mapping[str, bool]:
        """Each goal in words, and whether it holds now."""

    @abstractmethod
    def ending(self) -> Ending | None: ...

    def declare_done(self) -> None:
        """The assistant says that the task is done. A user who relies on it stops here."""
        return None

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def plan(self) -> Command | None:
        """What the user would do next, from any state. None when they need to be told."""

    @abstractmethod
    def surroundings(self) -> Sequence[Percept]:
        """What the user holds, sees or knows the place of."""

    def ground(self, intent: Intent, situation: Situation) -> Intent:
        """Fill in `actions`, `claims` or `doubt`, from what the user could know. Changes nothing."""
        return plain_meaning(intent)

    @abstractmethod
    def interpret(self, intent: Intent) -> Reading:
        """Changes nothing. A condition that is still on the intent is one that the user has not seen met."""

    def take_in(self, intent: Intent) -> Reading:
        """The user hears advice. A world that keeps something of it in mind does so here."""
        return self.interpret(intent)

    def accept(self, intent: Intent) -> None:
        """The user takes this advice: change what they believe, so that their plan does not undo it."""
        return None

    def holds(self, condition: Condition) -> bool | None:
        """Whether the user can now perceive that a condition holds. None if they never could."""
        return None

    @abstractmethod
    def answer(self, question: Intent, words: str) -> str:
        """The user's answer, from what they can perceive. Empty when they do not know."""

    @abstractmethod
    def options(self, thing: str | None) -> Sequence[Command]:
        """The commands that could start now on a thing, or with None on no thing: for people and models."""

    def obstacles(self, thing: str) -> Mapping[Command, str]:
        """What a person might expect among a thing's options, each with the reason why it is not there."""
        return {}

    @abstractmethod
    def describe(self, command: Command) -> str:
        """A command in words, such as `put the patty in the pan`."""


def grounded(world: World, intent: Intent) -> Intent:
    """For a program that makes its own intents. The listener's are grounded already."""
    if intent.actions or intent.claims or intent.doubt:
        return intent
    return world.ground(intent, Situation(tuple(world.surroundings())))


def doubted(intent: Intent) -> Reading | None:
    if (doubt := intent.doubt) is None:
        return None
    return Reading("impossible" if doubt.impossible else "vague", say=doubt.words)


class Coach(ABC):
    """The oracle's knowledge of one world. It learns of an episode only through `see` and `hear`."""

    @abstractmethod
    def see(self, t_ms: int, sight: Sight) -> None: ...

    def hear(self, t_ms: int, text: str, topic: str) -> None:
        """The user spoke. `topic` is that of their remark, or empty."""
        return None

    @abstractmethod
    def advise(self, t_ms: int) -> Reply:
        """What to say now, in plain and varied English."""

    @abstractmethod
    def recital(self) -> Sequence[Reply]:
        """The task's steps and pitfalls, as far as they can be known without looking: `reciter`'s lines."""

    @abstractmethod
    def warnings(self) -> Sequence[Reply]:
        """The warnings most likely to be right by luck: `nag`'s lines."""


Split = Literal["train", "validation", "test"]


class WorldKind(ABC):
    """A kind of world: the one object that is registered."""

    name: str
    lexicon: Lexicon
    mistake_kinds: Mapping[str, str]
    """Each kind of mistake, with its meaning."""
    suites: Mapping[str, Path] = {}
    frame_size: tuple[int, int] = (640, 360)

    def complete(self, case: Case, read: Callable[[str], str]) -> Case:
        """The case as it is recorded. One that names a file must carry its text, from `read`, in `files`."""
        return case

    @abstractmethod
    def build(self, case: Case, dice: Dice, clean: bool = False) -> World:
        """Raises InputError for a bad case. A clean world has no events, and a user who needs no help."""

    @abstractmethod
    def coach(self, case: Case, briefing: Briefing, dice: Dice) -> Coach:
        """`case` comes without its events, and `dice` is for wording only."""

    @abstractmethod
    def generate(self, dice: Dice, split: Split) -> Case:
        """A new case. Splits share no task-and-layout pair with each other or with the suites."""

    def vary(self, case: Case, dice: Dice, split: Split) -> Case | None:
        """As `generate`, for the task of a completed case, which may be a user's own file. None if it cannot."""
        return None
