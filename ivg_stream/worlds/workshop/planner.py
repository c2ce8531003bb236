"""What the worker does next, from any state, given how they have misread the procedure."""

from collections.abc import Sequence

from ivg_stream.worlds.language import Command
from ivg_stream.worlds.workshop.checklist import setting
from ivg_stream.worlds.workshop.procedure import UNDOING, Step
from ivg_stream.worlds.workshop.room import Room
from ivg_stream.worlds.workshop.slips import Slip


def believed_steps(room: Room, slips: Sequence[Slip]) -> list[Step]:
    steps: list[Step | None] = list(room.procedure.steps)
    for slip in slips:
        steps[slip.step.index] = slip.believed
    for slip in slips:
        if slip.kind == "wrong_order":
            steps.insert(slip.step.index + 2, slip.step)
    return [step for step in steps if step]


def steps_left(room: Room, slips: Sequence[Slip]) -> list[Step]:
    """As the worker believes."""
    checklist = room.checklist
    left = [
        step for step in believed_steps(room, slips) if step.index not in checklist.done | checklist.early
    ]
    while left and (checklist.holds(left[0]) or (left[0].verb == "use" and not _work(room, left[0]))):
        left.pop(0)
    return left


def next_command(room: Room, slips: Sequence[Slip]) -> Command:
    command = repair(room, slips) or next(
        (_doing(room, step) for step in steps_left(room, slips)), Command("finish")
    )
    held, things = room.held, room.scene.things
    if held and held.id != command.target:
        return put_away(room)
    if not held and command.verb in ("fit", "use", "dial"):
        command = Command(
            "remove" if things[command.target].relation == "attached" else "grab", command.target
        )
    inside = things[command.to or command.target].parent if command.verb in ("remove", "use") else command.to
    return Command("open", inside) if inside and things[inside].closed else command


def put_away(room: Room) -> Command:
    assert room.held
    return Command("put", room.held.id, f"{room.held.name}_tray")


def repair(room: Room, slips: Sequence[Slip]) -> Command | None:
    """Undo, last first, what they know to be wrong. They see nothing amiss beyond a step that they misread."""
    checklist, steps = room.checklist, room.procedure.steps
    horizon = min((slip.step.index for slip in slips), default=len(steps))
    if early := [index for index in checklist.early if index < horizon]:
        step = steps[max(early)]
        match step.verb:
            case "fit":
                return Command("remove", checklist.fitted(step)[-1].id)
            case "remove":
                return Command("fit", checklist.named(step.thing)[0].id, step.place)
            case "set":
                first = room.procedure.articles[step.thing].settings[0]
                return Command(
                    "set", step.thing, value=first if step.undoes is None else steps[step.undoes].value
                )
            case verb if verb in UNDOING:
                return Command(UNDOING[verb], step.thing)
    strays = checklist.strays([*steps, *believed_steps(room, slips)])
    return Command("remove", strays[-1].id) if strays else None


def _work(room: Room, step: Step) -> str:
    """What the tool is used on. It may be a look-alike that they took for the part."""
    family, articles = room.procedure.family(step.place), room.procedure.articles
    there = (
        each for each in room.checklist.things.values() if each.name in family and each.where in articles
    )
    found = sorted(there, key=lambda each: each.name != step.place)
    return step.place if step.place in room.scene else found[0].id if found else ""


def _doing(room: Room, step: Step) -> Command:
    if not step.handheld:
        if step.verb == "wait":
            return Command("time", step.thing, value=f"{step.seconds:g}")
        target = room.checklist.fitted(step)[0].id if step.verb == "remove" else step.thing
        return Command(step.verb, target, value=step.value * (step.verb == "set"))
    fixtures = room.procedure.articles
    thing = min(
        room.checklist.named(step.thing),
        key=lambda each: (each.id != room.body.held, each.where == step.place, each.where in fixtures),
    )
    if step.verb == "fit":
        return Command("fit", thing.id, step.place, step.value)
    if step.value in fixtures[step.thing].settings and step.value != setting(thing):
        return Command("dial", thing.id, value=step.value)
    return Command("use", thing.id, _work(room, step))
