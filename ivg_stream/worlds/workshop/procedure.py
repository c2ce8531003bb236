"""A procedure as the world uses it: every name settled, and the steps in the order of the work."""

import re
from typing import Literal

from msgspec import Struct

from ivg_stream.worlds.engine.meshes import Surface
from ivg_stream.worlds.engine.space import Point

TIMER = "timer"
TOGGLES = {"turn_on": "on", "turn_off": "off", "open": "open", "close": "closed"}
"""Each verb with the state that it leaves."""
UNDOING = {"turn_on": "turn_off", "turn_off": "turn_on", "open": "close", "close": "open"}
OPPOSITE = {"left": "right", "right": "left"}


def key(name: str) -> str:
    """A name as the lexicon has it, such as `m5_bolt`."""
    return "_".join(re.findall(r"[a-z0-9]+", name.lower()))


class Article(Struct, frozen=True):
    """A part, tool or fixture."""

    id: str
    name: str
    role: Literal["part", "tool", "fixture"]
    shape: str
    size: Point
    colour: str
    label: str = ""
    also: tuple[str, ...] = ()
    like: str = ""
    settings: tuple[str, ...] = ()
    states: tuple[str, ...] = ()
    """A fixture's switch and lid, as they start."""
    fitted_to: str = ""
    surfaces: tuple[Surface, ...] = ()

    def text(self, setting: str) -> str:
        """What is written on it."""
        return "\n".join(filter(None, (self.label, setting)))


class Step(Struct, frozen=True):
    index: int
    id: str
    verb: str
    """`fit`, `remove`, `use`, `set`, `wait`, or one of TOGGLES."""
    thing: str
    place: str
    """The fixture that a part goes on, what a tool is used on, or else the thing itself."""
    value: str
    """A facing, a setting, or the state that a toggle leaves."""
    count: int
    seconds: float
    final: bool
    """It cannot be undone, so doing it wrongly or too soon ends the task."""
    purpose: str
    """`tighten` for a tool, or `let the glue set` for a wait."""
    needs: frozenset[int] = frozenset()
    undoes: int | None = None
    """The earlier step whose result it changes, as closing a lid does to opening it."""

    @property
    def name(self) -> str:
        """As the briefing numbers it."""
        return f"step_{self.index + 1}"

    @property
    def mark(self) -> str:
        """The state that a tool or a wait leaves."""
        return f"step {self.index + 1} done"

    @property
    def handheld(self) -> bool:
        return self.verb in ("fit", "use")


class Rule(Struct, frozen=True):
    fixture: str
    state: str
    during: frozenset[int]
    danger: str


class Procedure(Struct, frozen=True, eq=False):
    title: str
    articles: dict[str, Article]
    steps: tuple[Step, ...]
    rules: tuple[Rule, ...]

    def __deepcopy__(self, memo: dict[int, object]) -> "Procedure":
        return self

    def name(self, id: str) -> str:
        return self.articles[id].name if id in self.articles else id.replace("_", " ")

    def family(self, id: str) -> list[str]:
        """A thing and those that look like it."""
        head = self.articles[id].like or id
        return [each.id for each in self.articles.values() if head in (each.id, each.like)]

    def has_arrow(self, id: str) -> bool:
        return any(step.verb == "fit" and step.value and step.thing in self.family(id) for step in self.steps)

    def following(self, step: Step) -> Step | None:
        """The next step, if it has to wait for this one."""
        return next((each for each in self.steps[step.index + 1 :][:1] if step.index in each.needs), None)

    def guard(self, step: Step) -> Rule | None:
        """The safety rule that this step satisfies."""
        fitting = (each for each in self.rules if (each.fixture, each.state) == (step.thing, step.value))
        return next((each for each in fitting if max(each.during) > step.index), None)

    def in_words(self, step: Step) -> str:
        thing, place = self.name(step.thing), self.name(step.place)
        match step.verb:
            case "fit":
                parts = f"the {thing}" if step.count == 1 else f"{step.count} of the {thing}"
                return f"fit {parts} to the {place}" + f", arrow pointing {step.value}" * bool(step.value)
            case "remove":
                return f"remove the {thing} from the {place}"
            case "use":
                return f"{step.purpose} the {place} with the {thing}" + f", set to {step.value}" * bool(
                    step.value
                )
            case "set":
                return f"set the {thing} to {step.value}"
            case "wait":
                return f"wait {step.seconds:g} seconds by the timer" + f" to {step.purpose}" * bool(
                    step.purpose
                )
        return f"{step.verb.replace('_', ' ')} the {thing}"
