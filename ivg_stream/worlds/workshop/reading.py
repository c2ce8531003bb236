"""Reads a procedure file, and says where and why a bad one is bad."""

import posixpath
import re
from collections.abc import Callable
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from msgspec.structs import replace

from ivg_stream.common.errors import InputError
from ivg_stream.common.files import line_of, parse_yaml
from ivg_stream.common.text import listed, unknown
from ivg_stream.worlds.engine.meshes import read_mesh
from ivg_stream.worlds.workshop import format
from ivg_stream.worlds.workshop.bench import BENCH_ROOM, SIZES, span
from ivg_stream.worlds.workshop.procedure import TIMER, TOGGLES, Article, Procedure, Rule, Step, key

SHORTEST_FINAL_S = 5
"""Stopping someone takes up to 2.5 s, and a quick worker is a quarter faster than the author's figure."""
MOST_SEATS = 12
LARGEST = {"part": (40, 30, 30), "tool": (40, 30, 30), "fixture": (60, 36, 30)}
_OPTIONS = {"fit": ("to", "facing", "count"), "use": ("to", "on", "setting"), "set": ("to",), "wait": ("to",)}
_SECONDS = {"fit": 3, "remove": 3, "open": 3, "close": 3}
Role = Literal["part", "tool", "fixture"]


class ProcedureReader:
    def __init__(self, name: str, text: str, read: Callable[[str], str]) -> None:
        self._name, self._text, self._read = name, text, read
        self._file = parse_yaml(text, format.ProcedureFile, name)
        self._articles: dict[str, Article] = {}
        self._place = ""

    def procedure(self) -> Procedure:
        try:
            self._read_articles()
            ids = self._step_ids()
            order = self._order(ids)
            rules = self._rules(ids, list(order))
            return Procedure(self._file.title, self._articles, self._steps(ids, order, rules), rules)
        except InputError as error:
            raise InputError(f"{self._name}, line {line_of(self._text, self._place)}: {error}") from None

    def _find(self, name: str, *roles: Role) -> Article:
        known = {id: each for id, each in self._articles.items() if each.role in roles}
        if key(name) not in known:
            raise InputError(unknown(" or ".join(roles), name, [each.name for each in known.values()]))
        return known[key(name)]

    def _read_articles(self) -> None:
        file = self._file
        written: list[tuple[Role, str, format.WrittenArticle]] = [
            *(("fixture", *each) for each in file.fixtures.items()),
            *(("part", *each) for each in file.parts.items()),
            *(("tool", *each) for each in file.tools.items()),
        ]
        if any(step.wait for step in file.steps):
            self._articles[TIMER] = Article(
                TIMER, TIMER, "fixture", "box", (0.13, 0.08, 0.06), "yellow", "", (), "", ("0",)
            )
        # A look-alike takes its looks from its original, which is therefore read first.
        for role, name, entry in sorted(written, key=lambda each: bool(getattr(each[2], "like", ""))):
            self._place = f".{role}s.{name}"
            if not re.fullmatch(r"[A-Za-z0-9]+([ _-][A-Za-z0-9]+)*", name) or key(name).isdigit():
                raise InputError(f"{name!r} is no name: use words of English letters and digits")
            if key(name) in (*self._articles, "bench", "door", "window") or key(name).endswith("_tray"):
                raise InputError(f"the name {name!r} is taken")
            self._articles[key(name)] = self._article(role, name.replace("_", " "), entry)
        self._place = ".fixtures"
        if (
            width := sum(span(each) for each in self._articles.values() if each.role == "fixture")
        ) > BENCH_ROOM:
            raise InputError(
                f"the fixtures take {width * 100:.0f} cm of bench, over the limit of {BENCH_ROOM * 100:.0f}"
            )

    def _article(self, role: Role, name: str, entry: format.WrittenArticle) -> Article:
        like, fixture = getattr(entry, "like", ""), getattr(entry, "fitted_to", "")
        base = self._find(like, role) if like else Article("", "", role, "box", (0, 0, 0), "")
        if base.like:
            raise InputError(f"{like!r} is itself a look-alike: name {self._articles[base.like].name!r}")
        if entry.shape and entry.mesh:
            raise InputError("give a `shape` or a `mesh`, not both")
        shape, largest = entry.shape or base.shape, LARGEST[role]
        if entry.size and any(given > most for given, most in zip(entry.size, largest, strict=True)):
            raise InputError(f"the size is over the limit for a {role}, {list(largest)} cm")
        usual = (30, 20, 5) if role == "fixture" and not entry.shape else SIZES[shape]
        x, y, z = (each / 100 for each in entry.size or usual)
        size = base.size if like and not (entry.size or entry.shape) else (x, y, z)
        surfaces = () if entry.shape else base.surfaces
        if entry.mesh:
            self._place += ".mesh"
            path = posixpath.join(posixpath.dirname(self._name), entry.mesh)
            surfaces, size = read_mesh(
                path, self._read, size if entry.size or like else (size[0], size[0], size[0] * 0.8)
            )
        made = Article(
            key(name), name, role, shape, size, entry.colour or base.colour or ("" if surfaces else "silver"),
            entry.label, entry.also, base.id, getattr(entry, "settings", ()) or base.settings,
            tuple(filter(None, (getattr(entry, "switch", ""), getattr(entry, "lid", "")))),
            fixture and self._find(fixture, "fixture").id, surfaces,
        )  # fmt: skip
        twins = (each for each in self._articles.values() if like and base.id in (each.id, each.like))
        for twin in twins:
            if (twin.label, twin.colour, twin.shape, twin.surfaces) == (
                made.label,
                made.colour,
                shape,
                surfaces,
            ):
                raise InputError(
                    f"nobody could tell {name!r} from {twin.name!r}: give it its own label or colour"
                )
        return made

    def _step_ids(self) -> list[str]:
        ids: list[str] = []
        for at, step in enumerate(self._file.steps):
            self._place = f".steps[{at}]"
            if (id := step.id or str(at + 1)) in ids:
                raise InputError(f"two steps have the id {id!r}")
            ids.append(id)
        return ids

    def _order(self, ids: list[str]) -> dict[int, set[int]]:
        """The steps as they are done, each with all that must come before it. Places are as written."""
        after: dict[int, list[int]] = {}
        for at, step in enumerate(self._file.steps):
            self._place = f".steps[{at}].after"
            after[at] = list(range(at)) if step.after is None else [_step_at(id, ids) for id in step.after]
        try:
            TopologicalSorter(after).prepare()
        except CycleError as error:
            self._place = f".steps[{min(error.args[1])}].after"
            cycle = " after ".join(repr(ids[at]) for at in reversed(error.args[1]))
            raise InputError(
                f"the steps form a cycle: {cycle}. With no `after`, a step follows all above it"
            ) from None
        order: dict[int, set[int]] = {}
        while ready := [at for at in after if at not in order and order.keys() >= set(after[at])]:
            order[ready[0]] = set(after[ready[0]]).union(*(order[at] for at in after[ready[0]]))
        return order

    def _rules(self, ids: list[str], order: list[int]) -> tuple[Rule, ...]:
        rules = []
        for at, rule in enumerate(self._file.safety):
            self._place = f".safety[{at}]"
            fixture = self._find(rule.keep, "fixture")
            state = _choice("state", rule.state, [*fixture.settings, *_toggled(fixture)], fixture)
            during = frozenset(order.index(_step_at(id, ids)) for id in rule.during)
            rules.append(Rule(fixture.id, state, during, rule.danger))
        return tuple(rules)

    def _steps(self, ids: list[str], order: dict[int, set[int]], rules: tuple[Rule, ...]) -> tuple[Step, ...]:
        """Walks through the work, so that a step which could not be done is found now."""
        steps: list[Step] = []
        last: dict[tuple[str, str], int] = {}
        now = {
            (each.id, _aspect(state)): state
            for each in self._articles.values()
            for state in (*each.states, *each.settings[:1])
        }
        now |= {(each.id, each.fitted_to): "fit" for each in self._articles.values() if each.fitted_to}
        for index, (at, before) in enumerate(order.items()):
            self._place = f".steps[{at}]"
            guards = [rule for rule in rules if index in rule.during]
            step = self._step(index, ids[at], self._file.steps[at], bool(guards))
            for rule in guards:
                if now[rule.fixture, _aspect(rule.state)] != rule.state:
                    raise InputError(
                        f"a safety rule needs the {self._articles[rule.fixture].name} to be {rule.state} by now"
                    )
            subject = (step.thing, step.place if step.verb in ("fit", "remove") else _aspect(step.value))
            self._check_possible(step, now, subject)
            if step.verb not in ("use", "wait"):
                now[subject] = step.verb if step.verb in ("fit", "remove") else step.value
                step, last[subject] = replace(step, undoes=last.get(subject)), index
            steps.append(replace(step, needs=frozenset(list(order).index(each) for each in before)))
            if (
                sum(each.count for each in steps if each.verb == "fit" and each.place == step.place)
                > MOST_SEATS
            ):
                raise InputError(f"more than the limit of {MOST_SEATS} parts go on one fixture")
            if (
                sum(each.count for each in steps if each.verb == "fit" and each.thing == step.thing)
                > format.MOST_OF_A_PART
            ):
                raise InputError(f"more than the limit of {format.MOST_OF_A_PART} of one part are fitted")
        return tuple(steps)

    def _check_possible(self, step: Step, now: dict[tuple[str, str], str], subject: tuple[str, str]) -> None:
        thing, place = self._articles[step.thing], self._articles[step.place]
        seats = [where for (id, where), state in now.items() if id == place.id and state == "fit"]
        if step.verb == "use" and place.role == "part" and len(seats) != 1:
            raise InputError(f"the {place.name} must be fitted to one fixture before a tool is used on it")
        holder = step.place if step.verb in ("fit", "remove") else "".join(seats)
        if now.get((holder, "lid")) == "closed":
            raise InputError(f"the {self._articles[holder].name} is closed: open it first")
        if step.verb == "remove" and now.get(subject) != "fit":
            raise InputError(f"the {thing.name} has been removed already")
        if step.verb == "fit" and now.get(subject) == "fit":
            raise InputError(
                f"the {thing.name} is on the {place.name} already: for several, give one step a `count`"
            )
        if step.verb in ("set", *TOGGLES) and now[subject] == step.value:
            raise InputError(f"the {thing.name} is {step.value} already")

    def _step(self, index: int, id: str, written: format.WrittenStep, guarded: bool) -> Step:
        every = ("fit", "remove", "use", "set", *TOGGLES, "wait")
        if len(verbs := [verb for verb in every if getattr(written, verb)]) != 1:
            raise InputError(f"a step needs exactly one of {listed(every, 'or')}")
        verb = verbs[0]
        for option in ("to", "on", "setting", "facing", "count"):
            if getattr(written, option) and option not in _OPTIONS.get(verb, ()):
                raise InputError(f"`{option}` does not go with `{verb}`")
        if (needed := {"fit": "to", "use": "on", "set": "to"}.get(verb)) and not getattr(written, needed):
            raise InputError(f"`{verb}` needs `{needed}`")
        role: Role = "part" if verb in ("fit", "remove") else "tool" if verb == "use" else "fixture"
        thing = self._find(TIMER if verb == "wait" else getattr(written, verb), role)
        place, value, purpose = thing.id, "", ""
        match verb:
            case "fit":
                place, value = self._find(written.to, "fixture").id, written.facing or ""
            case "remove":
                if not (place := thing.fitted_to):
                    raise InputError(f"to be removed, the {thing.name} needs `fitted_to`")
            case "use":
                place, purpose = self._find(written.on, "part", "fixture").id, written.to.lower() or "work on"
                if written.setting or thing.settings:
                    value = _choice("setting", written.setting, list(thing.settings), thing)
            case "set":
                value = _choice("setting", written.to, list(thing.settings), thing)
            case "wait":
                purpose = written.to
            case _ if (value := TOGGLES[verb]) not in _toggled(thing):
                raise InputError(f"the {thing.name} has no `{_aspect(value)}`")
        final = written.permanent or guarded or verb in ("use", "wait")
        seconds = written.wait or written.seconds or (6 if final else _SECONDS.get(verb, 2))
        if final and seconds < SHORTEST_FINAL_S:
            raise InputError(
                f"a step that cannot be undone must take at least {SHORTEST_FINAL_S} seconds, or nobody could stop it"
            )
        return Step(index, id, verb, thing.id, place, value, written.count or 1, seconds, final, purpose)


def _step_at(id: str, ids: list[str]) -> int:
    if id not in ids:
        raise InputError(unknown("step", id, ids))
    return ids.index(id)


def _aspect(state: str) -> str:
    return {"on": "switch", "off": "switch", "open": "lid", "closed": "lid"}.get(state, "setting")


def _toggled(fixture: Article) -> list[str]:
    return [state for state in TOGGLES.values() if _aspect(state) in map(_aspect, fixture.states)]


def _choice(what: str, given: str, choices: list[str], owner: Article) -> str:
    for choice in choices:
        if choice.lower().replace(" ", "") == given.lower().replace(" ", ""):
            return choice
    offered = f"use {listed(choices, 'or')}" if choices else "it has none"
    raise InputError(
        f"the {owner.name} has no {what} {given!r}: {offered}" if given else f"give a {what}: {offered}"
    )
