"""The table of verbs. A world copies it, and adds or replaces entries.

`target` is the thing that a verb acts on. Where the held thing goes somewhere (`put`, `put_inside`, `pour`,
`attach`), `to` is where, and `target` may be left out.
"""

import math
from collections.abc import Callable
from functools import partial

from ivg_stream.worlds.engine.body import Body, Motion, Posture, Refusal, Verb
from ivg_stream.worlds.engine.catalogue import Affordance
from ivg_stream.worlds.engine.paths import RADIUS
from ivg_stream.worlds.engine.scene import Relation, Thing
from ivg_stream.worlds.engine.space import Point, Spot, ahead, contains, overlap
from ivg_stream.worlds.engine.steps import Movement, enter
from ivg_stream.worlds.protocol import Command

Effect = Callable[[Body, Command, Motion], str]
MAX_WAIT_MS = 3_600_000
SHOVE = 0.4
TURNS = {"left": -90.0, "right": 90.0, "around": 180.0, "back": 180.0}


def subject(body: Body, command: Command, needs: Affordance | None = None) -> Thing:
    """The thing that a command names, which must allow it."""
    verb = command.verb.replace("_", " ")
    if not command.target:
        raise Refusal(f"What should I {verb}?")
    thing = body.scene[command.target]
    if needs and needs not in thing.kind.can:
        raise Refusal(f"I can't {verb} {thing}.")
    return thing


def in_hand(body: Body, id: str = "") -> Thing:
    if id and id != body.held:
        raise Refusal(f"I'm not holding {body.scene[id]}.")
    if not body.held:
        raise Refusal("I'm not holding anything.")
    return body.scene[body.held]


def free_hands(body: Body) -> None:
    if body.held:
        raise Refusal(f"I'm already holding {body.scene[body.held]}.")


def held_and_destination(body: Body, command: Command) -> tuple[Thing, Thing]:
    thing = in_hand(body, command.target if command.to else "")
    where = command.to or command.target
    if not where or body.scene.carried(where):
        raise Refusal(f"Where should I {command.verb.partition('_')[0]} {thing}?")
    return thing, body.scene[where]


def nothing(body: Body, command: Command, job: Motion) -> str:
    return job.thing


def changes(*add: str, remove: tuple[str, ...] = ()) -> Effect:
    """An effect that sets the states of the thing worked on."""
    return partial(_change, add, remove)


def _change(add: tuple[str, ...], remove: tuple[str, ...], body: Body, command: Command, job: Motion) -> str:
    body.scene.change(job.thing, *add, remove=remove)
    return job.thing


def _number(command: Command, default: float, low: float, high: float) -> float:
    try:
        number = float(command.value or default)
    except ValueError:
        number = math.nan
    if not low <= number <= high:
        raise Refusal(f"I need a number from {low:.0f} to {high:.0f} for that.")
    return number


def _any(body: Body, command: Command, needs: Affordance | None = None) -> Motion:
    return Motion(subject(body, command, needs).id)


def _still(body: Body, command: Command) -> Motion:
    return Motion()


def _walk(body: Body, command: Command) -> Motion:
    """To a thing, or to the room that `value` names."""
    if command.target:
        return Motion(command.target)
    scene = body.scene
    room = next((room for room in scene.site.layout.rooms if room.id == command.value), None)
    if room is None:
        raise Refusal("Where should I go?")
    steps = enter(scene, (body.x, body.y), room)
    if steps is None:
        raise Refusal(f"I can't get to the {room.id.replace('_', ' ')}.")
    return Motion(lead_in=tuple(steps))


def _forward(body: Body, command: Command) -> Motion:
    """`value` metres, or as far as the way is clear. Less than zero is backwards."""
    if body.doing is command and body.phase == "working":
        return Motion()
    start, metres = (body.x, body.y), _number(command, 0.7, -50, 50)
    metres *= body.scene.floor.clearance(start, ahead(*start, body.yaw, metres))
    layout, way = body.scene.site.layout, math.copysign(1, metres)
    shut = [door for door in layout.doors if door.id in body.scene and body.scene[door.id].closed]
    for tenth in range(1, int(abs(metres) * 10) + 1):
        nose = ahead(*start, body.yaw, way * (tenth / 10 + RADIUS))
        if layout.room_at(*nose) != layout.room_at(*start) and any(
            math.dist(nose, d.at) < d.width for d in shut
        ):
            metres = way * (tenth - 1) / 10
            break
    if abs(metres) < 0.05:
        raise Refusal("Something is in the way.")
    return Motion(lead_in=(Movement("walk", ahead(*start, body.yaw, metres), yaw=body.yaw),))


def _facing(body: Body, *turns: float) -> Motion:
    return Motion(
        lead_in=tuple(
            Movement("face", yaw=body.yaw + turn, slack=0.01 if turn == turns[-1] else 15) for turn in turns
        )
    )


def _turn(body: Body, command: Command) -> Motion:
    """`value` is left, right, around, or degrees to the right."""
    degrees = TURNS.get(command.value) or _number(command, 180, -360, 360)
    return _facing(body, degrees / 3, degrees * 2 / 3, degrees)


def _dwell(body: Body, command: Command) -> Motion:
    """For `value` milliseconds, with the eyes on the target if there is one."""
    target = subject(body, command).id if command.verb == "look_at" else command.target
    return Motion(target, ms=_number(command, 1000, 0, MAX_WAIT_MS))


def _posture(posture: Posture, body: Body, command: Command) -> Motion:
    if body.posture == posture:
        raise Refusal(f"I'm already {posture}.")
    return _any(body, command, "sit") if posture == "sitting" else Motion()


def _take_posture(posture: Posture, body: Body, command: Command, job: Motion) -> str:
    body.posture, body.seat = posture, job.thing
    return job.thing


def _grab(body: Body, command: Command) -> Motion:
    thing = subject(body, command)
    free_hands(body)
    if not thing.kind.supplies and "grab" not in thing.kind.can:
        raise Refusal(f"I can't pick up {thing}.")
    if thing.relation == "attached" and command.verb != "detach":
        raise Refusal(f"{str(thing).capitalize()} is attached to {body.scene[thing.parent]}.")
    return Motion(thing.id)


def _take(body: Body, command: Command, job: Motion) -> str:
    if kind := body.scene[job.thing].kind.supplies:
        return body.scene.add(kind)
    body.scene.move(job.thing)
    return job.thing


def _detach(body: Body, command: Command) -> Motion:
    if (thing := subject(body, command)).relation != "attached":
        raise Refusal(f"{str(thing).capitalize()} isn't attached to anything.")
    return _grab(body, command)


def _relation(body: Body, command: Command, where: Thing) -> Relation:
    if command.verb == "attach":
        return "attached"
    return "in" if command.verb == "put_inside" else body.scene.relation_to(where.id)


def _vanishes(thing: Thing, where: Thing) -> bool:
    return "swallow" in where.kind.can or where.kind.supplies == thing.kind.id


def _put(body: Body, command: Command) -> Motion:
    thing, where = held_and_destination(body, command)
    relation = _relation(body, command, where)
    if relation == "attached" and "attach" not in thing.kind.can:
        raise Refusal(f"I can't attach {thing} to anything.")
    if relation != "attached" and _vanishes(thing, where):
        if where.kind.supplies and (thing.states != set(thing.kind.fresh) or body.scene.contents(thing.id)):
            raise Refusal(f"I can't put {thing} back now.")
        return Motion(where.id, within=True)
    slot = body.scene.free_slot(where.id, relation, thing.id)
    if slot is None or ("grab" in where.kind.can and max(thing.size[:2]) >= max(where.size[:2])):
        raise Refusal(f"There's no room for {thing} {'in' if relation == 'in' else 'on'} {where}.")
    return Motion(where.id, body.scene.place(where.id).point(slot), within=relation == "in")


def _set_down(body: Body, command: Command, job: Motion) -> str:
    thing, where = body.scene[body.held], body.scene[job.thing]
    if job.point is None:
        body.scene.remove(thing.id)
    else:
        body.scene.move(thing.id, where.id, _relation(body, command, where))
    return thing.id


def _at_feet(body: Body) -> Point:
    start, end = (body.x, body.y), ahead(body.x, body.y, body.yaw, 0.45)
    return (*ahead(*start, body.yaw, 0.45 * body.scene.floor.clearance(start, end) + 0.1), 0)


def _let_go(body: Body, command: Command) -> Motion:
    return Motion(in_hand(body, command.target).id, _at_feet(body))


def _knock_down(body: Body, command: Command) -> Motion:
    thing = subject(body, command, "grab")
    if not thing.parent and thing.relation == "on":
        raise Refusal(f"{str(thing).capitalize()} is already on the floor.")
    return Motion(thing.id)


def _to_floor(body: Body, command: Command, job: Motion) -> str:
    body.scene.move(job.thing, "", "on", _at_feet(body), body.yaw)
    return job.thing


def _flip(body: Body, command: Command) -> Motion:
    return _any(body, command, "grab")


def _turn_over(body: Body, command: Command, job: Motion) -> str:
    flipped = "flipped" in body.scene[job.thing].states
    body.scene.change(job.thing, *([] if flipped else ["flipped"]), remove=("flipped",))
    return job.thing


def _shove(way: int, body: Body, command: Command, job: Motion) -> str:
    """Slide furniture away, or draw it closer while stepping back."""
    scene = body.scene
    thing, base = scene[job.thing], scene.place(job.thing)
    dx, dy = ahead(0, 0, round(body.yaw / 90) * 90, way * SHOVE)
    moved = base._replace(x=base.x + dx, y=base.y + dy)
    rect = moved.footprint(thing.size)
    stand: Spot = (body.x + dx, body.y + dy) if way < 0 else (body.x, body.y)
    if (
        not any(contains(room.inner, rect) for room in scene.site.layout.rooms)
        or any(overlap(rect, other) for id, other in scene.obstacles().items() if id != thing.id)
        or scene.floor.clearance((body.x, body.y), stand) < 1
        or overlap(rect, (stand[0] - 0.15, stand[1] - 0.15, stand[0] + 0.15, stand[1] + 0.15))
    ):
        raise Refusal(f"There's no room to move {thing}.")
    scene.move(thing.id, "", "on", (moved.x, moved.y, moved.z), moved.yaw)
    body.x, body.y = stand
    return thing.id


def _movable(body: Body, command: Command) -> Motion:
    thing = subject(body, command, "push")
    if thing.parent or thing.relation != "on" or thing.id == body.seat:
        raise Refusal(f"I can't {command.verb} {thing} from here.")
    return Motion(thing.id, _front(body, thing, min(1, 1.1 / thing.size[2])))


def _front(body: Body, thing: Thing, share_of_height: float) -> Point:
    return body.scene.place(thing.id).point((0, -thing.size[1] / 2, thing.size[2] * share_of_height))


def _toggle(needs: Affordance, state: str, wanted: bool, word: str, body: Body, command: Command) -> Motion:
    thing = subject(body, command, needs)
    if (state in thing.states) == wanted:
        raise Refusal(f"{str(thing).capitalize()} is already {word}.")
    if needs == "open" and thing.kind.id != "door":
        return Motion(thing.id, _front(body, thing, 0.65))
    return Motion(thing.id, touch=thing.kind.control and body.scene.place(thing.id).point(thing.kind.control))


def _swing(opened: bool, body: Body, command: Command, job: Motion) -> str:
    body.swing(job.thing, opened)
    return job.thing


def _cut(body: Body, command: Command) -> Motion:
    """With the blade in the hand, or one that lies within reach of the work."""
    scene, thing = body.scene, subject(body, command, "cut")
    if "cut" in thing.states:
        raise Refusal(f"{str(thing).capitalize()} is already cut.")
    if scene.carried(thing.id):
        raise Refusal(f"I need to put {thing} down first.")
    if body.held and "blade" in scene[body.held].kind.can:
        return Motion(thing.id)
    free_hands(body)
    for blade in scene.things.values():
        near = "blade" in blade.kind.can and math.dist(scene.centre(blade.id), scene.centre(thing.id)) < 0.6
        if near and not scene.hidden(blade.id):
            return Motion(thing.id, tool=blade.id)
    raise Refusal(f"There's no knife by {thing}.")


def _pour(body: Body, command: Command) -> Motion:
    thing, where = held_and_destination(body, command)
    if not thing.kind.pours:
        raise Refusal(f"I can't pour {thing}.")
    return Motion(where.id, within=bool(where.kind.inside))


def _poured(body: Body, command: Command, job: Motion) -> str:
    body.scene.pour(body.held, job.thing)
    return job.thing


def _stir(body: Body, command: Command) -> Motion:
    thing = subject(body, command)
    if not any("stir" in other.kind.can for other in (thing, *body.scene.ancestors(thing.id))):
        raise Refusal(f"I can't stir {thing}.")
    return Motion(thing.id, within=True)


def _cook(body: Body, command: Command) -> Motion:
    thing = subject(body, command, "cook")
    if not any(
        "heat" in other.kind.can and "running" in other.states for other in body.scene.ancestors(thing.id)
    ):
        raise Refusal(f"{str(thing).capitalize()} needs to be on the heat first.")
    return Motion(thing.id)


def _raise(body: Body, command: Command) -> Motion:
    return Motion(in_hand(body, command.target).id)


def _raised(body: Body, command: Command, job: Motion) -> str:
    body.raised = job.thing
    return job.thing


def _confirm(body: Body, command: Command) -> Motion:
    return Motion(command.target)


_OPEN = Verb(partial(_toggle, "open", "open", True, "open"), partial(_swing, True), 2, 0.5, "handle")
_CLOSE = Verb(partial(_toggle, "open", "open", False, "closed"), partial(_swing, False), 2, 0.5, "handle")

VERBS: dict[str, Verb] = {
    "walk": Verb(_walk, nothing, 0, 1),
    "forward": Verb(_forward, nothing, 0, 1),
    "turn": Verb(_turn, nothing, 0, 1),
    "squat": Verb(partial(_posture, "squatting"), partial(_take_posture, "squatting"), 1.2, 0.2),
    "sit": Verb(partial(_posture, "sitting"), partial(_take_posture, "sitting"), 2.5, 0.2),
    "stand_up": Verb(partial(_posture, "standing"), partial(_take_posture, "standing"), 1.2, 0.2),
    "look_at": Verb(_dwell, nothing, 1, 1, walks=False),
    "look_around": Verb(lambda body, _: _facing(body, 90, 180, 270, 360), nothing, 0.2, 1),
    "look_scan": Verb(lambda body, _: _facing(body, -60, 60, 0), nothing, 0.2, 1),
    "wait": Verb(_dwell, nothing, 1, 1, walks=False),
    "grab": Verb(_grab, _take, 3.4, 0.55, "take"),
    "put": Verb(_put, _set_down, 3.4, 0.6, "place"),
    "put_inside": Verb(_put, _set_down, 3.4, 0.6, "place"),
    "drop": Verb(_let_go, _to_floor, 1.2, 0.6, "drop"),
    "flip": Verb(_flip, _turn_over, 3, 0.6, "flip"),
    "put_on_floor": Verb(_let_go, _to_floor, 3.4, 0.6, "place"),
    "fall_to_floor": Verb(_knock_down, _to_floor, 1.2, 0.5, "press"),
    "push": Verb(_movable, partial(_shove, 1), 3, 0.6, "shove"),
    "pull": Verb(_movable, partial(_shove, -1), 3, 0.6, "shove"),
    "open": _OPEN,
    "close": _CLOSE,
    "open_door": _OPEN,
    "close_door": _CLOSE,
    "turn_on": Verb(partial(_toggle, "switch", "running", True, "on"), changes("running"), 2, 0.55, "press"),
    "turn_off": Verb(
        partial(_toggle, "switch", "running", False, "off"), changes(remove=("running",)), 2, 0.55, "press"
    ),
    "cut": Verb(_cut, changes("cut"), 5, 0.75, "chop"),
    "stir": Verb(_stir, changes("_stirred"), 5, 0.75, "stir"),
    "pour": Verb(_pour, _poured, 4, 0.6, "shake"),
    "wipe": Verb(_any, changes("_wiped", remove=("dirty", "wet")), 5, 0.75, "wipe"),
    "cook": Verb(_cook, changes("cooked", remove=("raw",)), 5, 0.85, "stir"),
    "use_computer": Verb(partial(_any, needs="compute"), changes("running", "_used"), 5, 0.75, "type"),
    "answer_phone": Verb(
        partial(_any, needs="phone"), changes("_answered", remove=("ringing",)), 4, 0.4, "press"
    ),
    "confirm": Verb(_confirm, nothing, 1.5, 0.5, "thumb", walks=False),
    "attach": Verb(_put, _set_down, 5, 0.75, "place"),
    "detach": Verb(_detach, _take, 5, 0.7, "take"),
    "raise": Verb(_raise, _raised, 3, 0.5, "show", walks=False),
}
