"""The small language in which tasks and chores are written: things, steps and goals, in plain words."""

import re
from functools import lru_cache
from typing import NamedTuple, cast, get_args

from ivg_stream.common.errors import InputError
from ivg_stream.common.text import unknown
from ivg_stream.worlds.engine.colours import NAMED
from ivg_stream.worlds.engine.goals import Goal, Predicate
from ivg_stream.worlds.engine.scene import Relation
from ivg_stream.worlds.engine.verbs import VERBS
from ivg_stream.worlds.home.catalogue import CATALOGUE, VISIBLE_STATES
from ivg_stream.worlds.protocol import Command

_SPELLINGS = {verb.replace("_", " "): verb for verb in VERBS if verb != "answer_phone"} | {
    "take": "grab", "go to": "walk", "sit on": "sit", "wait for": "wait_for", "read": "read", "find": "find",
    "news on": "news", "answer": "answer_phone",
}  # fmt: skip
_STEP = re.compile(
    rf"({'|'.join(sorted(_SPELLINGS, key=len, reverse=True))})(?: (.+?)(?: (on|in|into|to) (.+))?)?"
)
_GOAL = re.compile(r"(.+?) is (not )?(\w+)(?: (?:to |on )?(.+))?")
_STATES = {*VISIBLE_STATES, "open"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_NEED_NO_THING = ("squat", "stand_up", "look_around", "look_scan", "confirm", "drop", "raise", "put_on_floor")
_NEED_A_PLACE = ("put", "put_inside", "pour", "attach", "find")


class Prop(NamedTuple):
    """A thing that a task adds or, with no parent, a thing of the apartment that it changes."""

    id: str
    kind: str
    colour: str
    states: tuple[str, ...]
    relation: Relation
    parent: str
    text: str
    rank: int = 0
    """Its place from the left, in a row of things that look the same."""


def id_of(words: str) -> str:
    """A thing's id is its colour and kind, so it gives away nothing that a glance would not."""
    return "_".join(words.lower().removeprefix("the ").split())


def rank_of(id: str) -> int:
    """Its place from the left in a row of things that look the same, as in `third_box`. Else 0."""
    word = id.partition("_")[0]
    return _ORDINALS.index(word) + 1 if word in _ORDINALS else 0


def spoken(id: str) -> str:
    return id.rstrip("_0123456789").replace("_", " ")


def printed(text: str) -> str:
    """` / ` parts lines. ` + ` parts lines that go in alphabetical order, so that their order says nothing."""
    return "\n".join(line for part in text.upper().split(" / ") for line in sorted(part.split(" + ")))


@lru_cache(maxsize=4096)
def parse_prop(words: str, text: str = "") -> Prop:
    """Such as `dirty red mug on coffee table`, or `third box on shelf`."""
    what, link, where = (*re.split(r" (on|in|attached to) ", words.lower(), maxsplit=1), "", "")[:3]
    parts = what.removeprefix("the ").split()
    states = tuple(part for part in parts[:-1] if part in _STATES)
    parts = [part for part in parts if part not in states]
    colour = parts[0] if len(parts) > 1 and parts[0] in NAMED else ""
    rank = rank_of(parts[0]) if len(parts) > 1 else 0
    kind = "_".join(parts[bool(colour or rank) :])
    if where and kind not in CATALOGUE.kinds:
        raise InputError(f"{words!r}: {unknown('kind of thing', kind, CATALOGUE.kinds)}")
    relation = cast(Relation, link.removesuffix(" to") or "on")
    return Prop("_".join(parts), kind, colour, states, relation, id_of(where), printed(text), rank)


def parse_props(words: str, text: str = "") -> list[Prop]:
    """One thing, or a row such as `10 x mug on counter`."""
    if not (row := re.fullmatch(r"([0-9]+) x (.+)", words)):
        return [parse_prop(words, text)]
    if not 2 <= int(row[1]) <= len(_ORDINALS):
        raise InputError(f"{words!r}: a row has from 2 to {len(_ORDINALS)} things")
    return [parse_prop(f"{ordinal} {row[2]}", text) for ordinal in _ORDINALS[: int(row[1])]]


@lru_cache(maxsize=4096)
def parse_step(line: str) -> Command:
    """Such as `put red mug in sink`, `wait 3` or `news on phone: NO NUTS`."""
    words, _, text = line.partition(":")
    if not (match := _STEP.fullmatch(" ".join(words.lower().split()))):
        raise InputError(f"{line!r}: {unknown('verb', words.strip().partition(' ')[0], _SPELLINGS)}")
    verb, target, to = _SPELLINGS[match[1]], id_of(match[2] or ""), id_of(match[4] or "")
    if verb in ("turn", "forward"):
        return Command(verb, value=target)
    if verb == "wait":
        if not re.fullmatch(r"\d{1,3}(\.\d+)?", target):
            raise InputError(f"{line!r}: say how many seconds to wait")
        return Command(verb, value=str(round(float(target) * 1000)))
    if not target and verb not in _NEED_NO_THING:
        raise InputError(f"{line!r}: say which thing")
    if bool(to) != (verb in _NEED_A_PLACE):
        cause = "this verb takes one thing" if to else "say where, with on, in or to"
        raise InputError(f"{line!r}: {cause}")
    if bool(text.strip()) != (verb == "news"):
        raise InputError(f"{line!r}: text after a colon goes with `news on X: TEXT`")
    verb = "put_inside" if verb == "put" and match[3] != "on" else verb
    return Command(verb, target, to, printed(text.strip()))


def parse_goal(line: str) -> Goal:
    """Such as `red mug is inside sink` or `stove is not running`."""
    match = _GOAL.fullmatch(" ".join(line.lower().split()))
    if not match or match[3] not in get_args(Predicate):
        raise InputError(
            f"{line!r}: a goal is `THING is [not] X`, X being one of {', '.join(get_args(Predicate))}"
        )
    thing, other = id_of(match[1]), id_of(match[4] or "")
    if match[3] == "sitting":
        thing, other = other, ""
    return Goal(cast(Predicate, match[3]), thing, other, bool(match[2]))


_RESULTS: dict[str, Predicate] = {
    "grab": "held", "find": "held", "put": "on", "put_inside": "inside", "attach": "attached", "open": "open",
    "open_door": "open", "close": "closed", "close_door": "closed", "turn_on": "running", "turn_off": "off",
    "cut": "cut", "cook": "cooked", "sit": "sitting", "raise": "raised", "wait_for": "off",
}  # fmt: skip


def result_of(step: Command) -> Goal | None:
    """The state that a step brings about. None if the step is only something to have done."""
    if step.verb not in _RESULTS:
        return None
    return Goal(_RESULTS[step.verb], step.target, "" if step.verb == "find" else step.to)


def at_issue(step: Command) -> str:
    """The thing that is the worse for a step left out."""
    return step.to if step.verb == "pour" else step.target


def aspect(step: Command) -> object:
    """What a step changes. Of two steps with the same aspect, the later undoes the earlier."""
    goal = result_of(step)
    if goal is None:
        return step
    moves = goal.predicate in ("held", "on", "inside", "attached")
    pair = {"closed": "open", "off": "running"}.get(goal.predicate, goal.predicate)
    return step.target, "place" if moves else pair


def lasting(steps: tuple[Command, ...]) -> list[Command]:
    """The steps that no later one undoes."""
    last = {aspect(step): step for step in steps if step.verb not in IDLE_VERBS}
    return [step for step in dict.fromkeys(steps) if step in last.values()]


IDLE_VERBS = frozenset(
    ("walk", "forward", "turn", "look_at", "look_around", "look_scan", "read", "wait", "news")
)
"""They change nothing but what the user sees."""
_PHRASES = {
    "grab": "pick up", "put_inside": "put", "walk": "go to", "look_scan": "look about", "sit": "sit on",
    "news": "read", "forward": "walk", "open_door": "open", "close_door": "close", "use_computer": "use",
    "answer_phone": "answer", "put_on_floor": "put down", "fall_to_floor": "knock down", "raise": "hold up",
}  # fmt: skip
_LINKS = {"put": "on", "put_inside": "in", "pour": "into", "attach": "to", "find": "in"}


def in_words(step: Command) -> str:
    """Such as `put the red mug in the sink`."""
    words = [_PHRASES.get(step.verb, step.verb.replace("_", " "))]
    if target := step.target or (step.value if step.verb == "walk" else ""):
        words.append(f"the {spoken(target)}")
    if step.to:
        words.append(f"{_LINKS.get(step.verb, 'to')} the {spoken(step.to)}")
    if step.verb in ("turn", "forward") and step.value:
        unit = " m" if step.verb == "forward" else "" if step.value.isalpha() else " degrees"
        words.append(step.value + unit)
    return " ".join(words)
