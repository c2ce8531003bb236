"""An apartment with a task's things in it, and a body that knows how to get a step done there."""

import math
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.common.text import unknown
from ivg_stream.worlds.engine.body import Body, CommandResult, Motion, Verb
from ivg_stream.worlds.engine.goals import Goal
from ivg_stream.worlds.engine.layout import Layout
from ivg_stream.worlds.engine.scene import Scene, Thing
from ivg_stream.worlds.engine.space import Spot
from ivg_stream.worlds.engine.verbs import VERBS, nothing, subject
from ivg_stream.worlds.home.catalogue import CATALOGUE, crowded
from ivg_stream.worlds.home.script import Prop, in_words, result_of, spoken
from ivg_stream.worlds.protocol import Command

HANDLING = 0.8
READING_MS = 2600
WORD_MS = 400
"""Added for each word, so that a frame of the text outlasts the thinning of old frames."""
NEEDS_IT_IN_HAND = ("put", "put_inside", "attach", "pour", "raise", "drop", "put_on_floor")


def _read(body: Body, command: Command) -> Motion:
    thing = subject(body, command)
    middle = body.scene.place(thing.id).point((0, -thing.size[1] / 2, thing.size[2] / 2))
    return Motion(thing.id, middle, ms=READING_MS + WORD_MS * len(thing.text.split()))


HOME_VERBS: dict[str, Verb] = {**VERBS, "read": Verb(_read, nothing, 0, 1)}


class LeaningBody(Body):
    """A body that leans in, level with what it reads."""

    def _eye_mark(self) -> tuple[float, Spot]:
        if not (self.doing and self.doing.verb == "read" and self.phase == "working" and self.target):
            return super()._eye_mark()
        (width, depth, height), place = self.scene[self.target].size, self.scene.place(self.target)
        away = max(0.34, 1.5 * height * place.scale, 0.9 * width * place.scale) / place.scale
        x, y, z = place.point((0, -depth / 2 - away, height / 2 + 0.15 * away))
        lean = (x - self.x, y - self.y)
        reachable = math.hypot(*lean) < 0.7 and not self.scene.carried(self.target)
        return (z, lean) if reachable else super()._eye_mark()


class House:
    def __init__(self, layout: Layout, props: Sequence[Prop], dice: Dice) -> None:
        self.body = LeaningBody(Scene(layout, CATALOGUE), HOME_VERBS, HANDLING, opens_containers=True)
        self.rooms = tuple(room.id for room in layout.rooms)
        for prop in (prop for prop in props if prop.rank and prop.parent in self.scene):
            self.scene.refit(prop.parent, crowded(self.scene[prop.parent].kind, prop.rank))
        # Shuffled, so that a thing's place in a row says nothing of its part in the task.
        waiting = sorted(dice.shuffled(props, "slots"), key=lambda prop: prop.rank or math.inf)
        while waiting:
            prop = next((prop for prop in waiting if (prop.parent or prop.id) in self.scene), waiting[0])
            waiting.remove(prop)
            self._set_out(prop)
        self.origins: Mapping[str, Thing] = self.scene.things
        """Where each thing goes back to."""
        self.deeds: list[Command] = []
        """Every command that has committed, in the form of a step."""

    @property
    def scene(self) -> Scene:
        return self.body.scene

    def check(self, steps: Sequence[Command]) -> None:
        for step in steps:
            for id in (step.target, step.to):
                if id and id not in self.scene and not (step.verb == "walk" and id in self.rooms):
                    raise InputError(f"{in_words(step)!r}: {unknown('thing', id, self.scene.things)}")

    def check_goals(self, goals: Sequence[Goal]) -> None:
        """A goal about a thing that is not there would never hold or, with `not`, never fail."""
        things = {*self.scene.things, *(thing.kind.id for thing in self.scene.things.values())}
        for goal in goals:
            places = {"on": ("floor",), "inside": self.rooms}.get(goal.predicate, ())
            for name, known in ((goal.thing, things), (goal.other, {*things, *places})):
                if name and name not in known:
                    raise InputError(f"{str(goal)!r}: {unknown('thing', name, known)}")

    def start_near(self, step: Command) -> None:
        """Stand in the room of a first step, so that an episode does not open with a long walk."""
        room = step.target if step.target in self.rooms else step.target and self.scene.room_of(step.target)
        for each in self.scene.site.layout.rooms:
            middle = (each.at[0] + each.size[0] / 2, each.at[1] + each.size[1] / 2)
            body = self.body
            if each.id == room and (
                spot := self.scene.floor.stand((body.x, body.y), middle, middle, each.rect)
            ):
                body.x, body.y = spot

    def advance(self, ms: int) -> tuple[CommandResult | None, Command | None]:
        """The outcome of this tick, and the deed if a command committed."""
        held = self.body.held
        outcome = self.body.advance(ms)
        if outcome is None or outcome.failure:
            return outcome, None
        command = outcome.command
        verb = {"open_door": "open", "close_door": "close"}.get(command.verb, command.verb)
        deed = Command(verb, command.target or (command.value if verb == "walk" else ""))
        if verb in ("put", "put_inside", "attach", "pour"):
            inside = verb == "put" and self.scene[held].relation == "in"
            deed = Command("put_inside" if inside else verb, held, command.to or command.target)
        self.deeds.append(deed)
        return outcome, deed

    def holds(self, goal: Goal) -> bool:
        if goal.predicate == "unmoved" and goal.thing in self.scene:
            return self._at_origin(goal.thing) != goal.negated
        if goal.predicate in ("on", "inside") and goal.other in self.scene and goal.thing in self.scene:
            # Being in a box on the table is not what `on the table` asks for.
            thing, relation = self.scene[goal.thing], goal.predicate[:2]
            return ((thing.parent, thing.relation) == (goal.other, relation)) != goal.negated
        return goal.holds(self.body)

    def achieved(self, step: Command) -> bool:
        goal = result_of(step)
        return self.holds(goal) if goal else replace(step, value="") in self.deeds

    def commands(self, step: Command) -> list[Command]:
        """What a step takes as things stand: freeing the hands, making room, picking up, and the step itself."""
        scene, verb, id, held = self.scene, step.verb, step.target, self.body.held
        if verb == "walk" and id in self.rooms:
            return [Command("walk", value=id)]
        if verb == "wait_for":
            return [Command("wait", id, value="500")]
        if verb in ("find", "grab", "detach"):
            search = self.opening(step.to)[:-1] if verb == "find" else []
            return [*self.put_away(), *search, self._taking(id)] if held != id else []
        if verb in NEEDS_IT_IN_HAND and id:
            clearing = self._making_room(step)
            if clearing or held != id:
                return [*self.put_away(), *clearing, self._taking(id), step]
        if verb == "cut" and not (held and "blade" in scene[held].kind.can):
            blade = next((thing.id for thing in scene.things.values() if "blade" in thing.kind.can), "")
            return [*self.put_away(), *([Command("grab", blade)] if blade else []), step]
        if verb == "look_at" and id in scene and not scene.carried(id) and self.distance(id) > 1.6:
            return [Command("walk", id), step]
        return [step]

    def opening(self, id: str) -> list[Command]:
        """Open a container and whatever it is shut in, and look."""
        shut = [*self.scene.shut_in(id)[::-1], *([self.scene[id]] if self.scene[id].closed else [])]
        return [*(Command("open", thing.id) for thing in shut), Command("look_at", id, value="1000")]

    def put_away(self, id: str = "") -> list[Command]:
        """Back where it came from, or else on the nearest surface. With no id, whatever is in the hand."""
        if not (id := id or self.body.held):
            return []
        origin = self.origins[id]
        if origin.relation != "attached" and origin.parent and self._has_room(origin):
            return [Command("put_inside" if origin.relation == "in" else "put", id, origin.parent)]
        return [self.set_down(id)]

    def set_down(self, id: str) -> Command:
        surfaces = [
            thing.id
            for thing in self.scene.things.values()
            if "solid" in thing.kind.can
            and "switch" not in thing.kind.can
            and self.scene.room_of(thing.id) == self.body.room
            and self.scene.free_slot(thing.id, "on")
        ]
        return (
            Command("put", id, min(surfaces, key=self.distance)) if surfaces else Command("put_on_floor", id)
        )

    def distance(self, id: str) -> float:
        return math.dist(self.scene.place(id)[:2], (self.body.x, self.body.y))

    def labelled(self, id: str) -> Iterator[str]:
        """A thing with writing on it; or else all such things that it holds, from left to right."""
        if self.scene[id].text or not any(thing.text for thing in self.scene.contents(id)):
            yield id
        else:
            things = sorted(self.scene.contents(id), key=lambda thing: (-thing.at[2], thing.at[0]))
            yield from (thing.id for thing in things if thing.text and not self.scene.hidden(thing.id))

    def _taking(self, id: str) -> Command:
        return Command("detach" if self.scene[id].relation == "attached" else "grab", id)

    def _has_room(self, origin: Thing) -> bool:
        slot = self.scene.free_slot(origin.parent, origin.relation, origin.id)
        return slot is not None and not self.scene.carried(origin.parent)

    def _at_origin(self, id: str) -> bool:
        thing, origin = self.scene[id], self.origins[id]
        return (thing.parent, thing.relation) == (origin.parent, origin.relation)

    def _making_room(self, step: Command) -> list[Command]:
        """A cooker holds one dish, so the last one comes out first."""
        kind = self.scene[step.to].kind if step.verb in ("put", "put_inside") else None
        if not kind or "switch" not in kind.can or len(kind.inside + kind.on) != 1:
            return []
        others = [thing.id for thing in self.scene.contents(step.to) if thing.id != step.target]
        return [Command("grab", others[0]), *self.put_away(others[0])] if others else []

    def _set_out(self, prop: Prop) -> None:
        scene = self.scene
        if (prop.parent or prop.id) not in scene:
            raise InputError(unknown("thing", prop.parent or prop.id, scene.things))
        if prop.parent:
            if prop.id in scene:
                raise InputError(f"there are two of the {spoken(prop.id)}; give them different colours")
            if scene.free_slot(prop.parent, prop.relation) is None:
                raise InputError(
                    f"there is no room for the {spoken(prop.id)} {prop.relation} the {spoken(prop.parent)}"
                )
            if prop.rank not in (
                0,
                1 + sum(each.kind.id == prop.kind for each in scene.contents(prop.parent)),
            ):
                raise InputError(f"the {spoken(prop.id)} needs all that come before it, in the same place")
            scene.add(prop.kind, prop.parent, prop.relation, prop.id)
        if prop.colour:
            scene.paint(prop.id, prop.colour)
        scene.change(prop.id, *prop.states)
        scene.write(prop.id, prop.text)


class Routine:
    """Steps that the user takes by themselves, each from whatever state things are in."""

    def __init__(self, house: House, steps: Sequence[Command]) -> None:
        self.house = house
        self.steps = list(steps)
        self.done: set[int] = set()
        self.repairs: list[Command] = []
        """Steps that put something right, and come before the rest."""

    @property
    def index(self) -> int:
        """Of the first step still to do; the number of steps if none is."""
        return next((index for index in range(len(self.steps)) if index not in self.done), len(self.steps))

    @property
    def finished(self) -> bool:
        return self.index == len(self.steps)

    def note(self, deed: Command | None) -> None:
        """Tick off the step that a deed completes, and then any that need no doing."""
        for index, step in enumerate(self.steps if deed else ()):
            due = index == self.index or step.verb in ("pour", "wipe", "stir")
            if index not in self.done and due and replace(step, value="") == deed:
                self.done.add(index)
                break
        while not self.finished and result_of(step := self.steps[self.index]) and self.house.achieved(step):
            self.done.add(self.index)

    def command(self) -> Command | None:
        self.note(None)
        if self.finished:
            return None
        index, house = self.index, self.house
        step = self.steps[index]
        if step.verb == "read" and not house.scene[step.target].text and not self.done - set(range(index)):
            self.steps[index : index + 1] = [Command("read", id) for id in house.labelled(step.target)]
        last = house.deeds[-1] if house.deeds else None
        if (
            last
            and last.verb == "pour"
            and house.body.held == last.target != step.target
            and step.verb != "look_at"
        ):
            return house.put_away()[0]
        return house.commands(self.steps[index])[0]
