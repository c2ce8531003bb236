"""How far a procedure has got, read from percepts: the true ones for the world, and those seen for the oracle."""

from collections.abc import Iterable

from ivg_stream.worlds.language import Percept
from ivg_stream.worlds.protocol import Sight
from ivg_stream.worlds.workshop.procedure import Procedure, Step


def setting(thing: Percept) -> str:
    return thing.text.rpartition("\n")[2]


def facing(thing: Percept) -> str:
    return "left" if "facing left" in thing.qualities else "right"


def is_in(thing: Percept, state: str) -> bool:
    return {"on": "running"}.get(state, state) in thing.qualities or setting(thing) == state


def is_at_work(step: Step, sight: Sight, procedure: Procedure) -> bool:
    """Whether the hands are doing this step, or the same with a look-alike."""
    verb, there = (
        ("time" if step.verb == "wait" else step.verb),
        step.thing if step.verb == "remove" else step.place,
    )
    held = not step.handheld or any(each.held and each.name == step.thing for each in sight.things)
    places = procedure.family(there)
    return sight.gesture == verb and held and any(each.focus and each.name in places for each in sight.things)


class Checklist:
    def __init__(self, procedure: Procedure, things: Iterable[Percept]) -> None:
        self.procedure = procedure
        self.things = {thing.id: thing for thing in things}
        self._ids: dict[str, list[str]] = {}
        for thing in self.things.values():
            self._ids.setdefault(thing.name, []).append(thing.id)
        self.done: set[int] = set()
        self.early: set[int] = set()
        """Done before a step that they had to wait for. They count only once they are undone and done again."""

    @property
    def due(self) -> Step | None:
        return next((step for step in self.procedure.steps if step.index not in self.done), None)

    def named(self, name: str) -> list[Percept]:
        return [self.things[id] for id in self._ids.get(name, ())]

    def fitted(self, step: Step) -> list[Percept]:
        """The parts that are as the step asks."""
        there = (thing for thing in self.named(step.thing) if thing.where == step.place)
        return [thing for thing in there if step.value in ("", facing(thing))]

    def holds(self, step: Step) -> bool:
        match step.verb:
            case "fit":
                return len(self.fitted(step)) >= step.count
            case "remove":
                return not self.fitted(step)
            case "use" | "wait":
                mark = step.mark
                return any(mark in thing.qualities for thing in self.things.values())
        return is_in(self.things[step.thing], step.value)

    def update(self, things: Iterable[Percept]) -> list[Step]:
        """Gives the steps that have just been done, in their turn or out of it."""
        self.things.update((thing.id, thing) for thing in things)
        steps, new = self.procedure.steps, []
        for step in steps:
            reached = self.done | self.early
            if step.index not in reached and step.undoes in (None, *reached) and self.holds(step):
                (self.done if step.needs <= self.done else self.early).add(step.index)
                new.append(step)
        for step in reversed(steps):
            # A part that is being refitted counts as having been removed, even if it goes back wrongly.
            overtaken = any(
                each.index in self.done | self.early or (each.verb == "fit" and each.needs <= self.done)
                for each in steps
                if each.undoes == step.index
            )
            if not (overtaken or self.holds(step)):
                self.done.discard(step.index)
                self.early.discard(step.index)
        return new

    def strays(self, steps: Iterable[Step]) -> list[Percept]:
        """The parts on fixtures that none of these steps accounts for."""
        wanted = {
            thing.id for step in steps if step.verb == "fit" for thing in self.fitted(step)[: step.count]
        }
        articles = self.procedure.articles
        return [
            thing
            for thing in self.things.values()
            if thing.where in articles and thing.id not in wanted and not self._from_the_start(thing)
        ]

    def _from_the_start(self, thing: Percept) -> bool:
        steps = self.procedure.steps
        removed = any(
            steps[index].verb == "remove" and steps[index].thing == thing.name for index in self.done
        )
        return self.procedure.articles[thing.name].fitted_to == thing.where and not removed
