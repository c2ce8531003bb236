"""Instructions to walk, turn or wait."""

from msgspec.structs import replace

from ivg_stream.worlds.engine.space import wrapped
from ivg_stream.worlds.home.instructions.instruction import Instruction
from ivg_stream.worlds.home.references import CannotFollow
from ivg_stream.worlds.language import Intent
from ivg_stream.worlds.protocol import Command

STRIDE = 0.7
LONGEST_WAIT_S = 120


def go(told: Instruction) -> list[Command]:
    measured = told.intent.unit in ("step", "m", "degree", "oclock")
    if measured and (told.intent.direction or told.referents.blind):
        return by_direction(told.intent)
    if told.referents.blind and not any(map(told.referents.all, told.things)):
        raise CannotFollow("I can't see where that is. Tell me which way to turn, and how far to walk.")
    goals = [each for each in told.things if each.relation != "from"]
    through = told.room and all(each.name == "door" and not each.qualities for each in goals)
    if not goals or through:
        rooms = [each for each in told.intent.mentions if each.name in told.house.rooms]
        return [Command("walk", next((e.name for e in rooms if e.relation != "from"), told.room))]
    id = told.one(next((each for each in goals if each.relation == "to"), goals[0]))
    return [Command("walk", id) if told.intent.verb == "go" else Command("wait", id, value="600")]


def by_direction(intent: Intent) -> list[Command]:
    way, amount, unit = intent.direction, intent.amount, intent.unit
    if not way and any(each.words.startswith("forward") for each in intent.mentions):
        way, amount = "forward", amount or 1
    turns = {"left": -90.0, "right": 90.0, "around": 180.0}
    if way in ("down", "up"):
        return [Command("squat" if way == "down" else "stand_up")]
    if unit == "oclock":
        return [Command("turn", value=f"{wrapped(amount * 30):g}")]
    if unit == "degree" or (intent.verb != "go" and unit not in ("step", "m") and way != "forward"):
        if not way and not amount:
            raise CannotFollow("Which way?", True)
        degrees = min(amount, 360) * (-1 if way == "left" else 1) or turns.get(way, 180)
        return [Command("turn", value=f"{degrees:g}")]
    if not way and not amount:
        raise CannotFollow("Where to?", True)
    metres = min(amount * (1 if unit == "m" else STRIDE), 40) or STRIDE * (1 if way == "back" else 2)
    walk = Command("forward", value=f"{round(-metres if way == 'back' else metres, 2):g}")
    if way not in turns:
        return [walk]
    turn = Command("turn", value=f"{turns[way]:g}")
    sidestep = amount and metres <= 2 * STRIDE and way != "around"
    return [turn, walk, Command("turn", value=f"{-turns[way]:g}")] if sidestep else [turn, walk]


def wait(told: Instruction) -> list[Command]:
    if told.intent.unit == "s":
        return [Command("wait", value=str(round(min(told.intent.amount, LONGEST_WAIT_S) * 1000)))]
    running = [
        each.id
        for mention in told.things
        for each in told.referents.all(replace(mention, relation=""))
        if "running" in each.qualities
    ]
    return [Command("wait_for", running[0]) if running else Command("wait", value="1000")]
