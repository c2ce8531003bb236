"""Instructions to look at a thing, look for it, or work it where it is."""

import math

from msgspec.structs import replace

from ivg_stream.worlds.engine.catalogue import Affordance
from ivg_stream.worlds.engine.scene import Thing
from ivg_stream.worlds.home.instructions.carrying import carry
from ivg_stream.worlds.home.instructions.instruction import Instruction
from ivg_stream.worlds.home.lexicon import FAMILIES
from ivg_stream.worlds.home.references import CannotFollow, is_a
from ivg_stream.worlds.home.script import spoken
from ivg_stream.worlds.language import Mention
from ivg_stream.worlds.protocol import Command

LOOK_MS = "1500"
ON_ONE_THING: dict[str, tuple[str, Affordance | None]] = {
    "open": ("open", "open"), "close": ("close", "open"), "turn_on": ("turn_on", "switch"),
    "turn_off": ("turn_off", "switch"), "cut": ("cut", "cut"), "stir": ("stir", "stir"), "wipe": ("wipe", None),
    "flip": ("flip", "grab"), "push": ("push", "push"), "pull": ("pull", "push"), "sit": ("sit", "sit"),
    "detach": ("detach", "attach"), "answer": ("answer_phone", "phone"), "type": ("use_computer", "compute"),
    "knock": ("fall_to_floor", "grab"), "drop": ("drop", "grab"), "show": ("raise", "grab"),
}  # fmt: skip
"""The body's verb for each of the lexicon's, and what a thing must allow for it."""
_READY = {
    "turn_off": ("running", True),
    "turn_on": ("running", False),
    "close": ("open", True),
    "open": ("open", False),
}
_WASHING = ("sink", "basin", "dishwasher", "washing_machine")


def search(told: Instruction) -> list[Command]:
    """A lost thing can only be looked for where the user is told to."""
    kinds = {told.scene[id].name for id in told.lost}
    names = {each: (each.name, *FAMILIES.get(each.name, ())) for each in told.things}
    mention = next((each for each in told.things if kinds.intersection(names[each])), None)
    if (
        mention is None
        and len(told.lost) == 1
        and told.intent.act == "inform"
        and told.object
        and told.object.guessed
    ):
        mention = told.object  # `You moved them to the wardrobe.`
        names[mention] = tuple(kinds)
    elif mention is None or told.referents.all(mention):
        return []
    name = next(name for name in names[mention] if name in kinds)
    alike = sorted(id for id in told.lost if told.scene[id].name == name)
    id = next((id for id in alike if told.scene[id].colour in mention.qualities), alike[0])
    carrying = told.intent.verb == "put" and told.intent.act == "do"
    places = [
        each
        for each in told.things
        if each is not mention
        and (each.name or each.relation or each.qualities)
        and (each.relation == "from" or not carrying)
    ]
    if told.intent.act != "do" and places and places[0].relation == "from":
        places = [
            each for each in places if each.relation != "from"
        ]  # `You moved it from the box to the bag.`
    if (
        not places
        and told.referents.topic
        and (told.intent.act == "inform" or told.intent.verb in ("", "find"))
        and not told.room
    ):
        holder = told.scene.things.get(told.referents.topic)  # `It's in there.`
        return [Command("find", id, holder.id)] if holder and "open" in holder.kind.can else []
    if not places and told.intent.act != "do" and not told.room:
        return []
    if not places:
        if told.room:
            raise CannotFollow(f"Where in the {spoken(told.room)}?", True)
        raise CannotFollow(f"I don't know where to find the {spoken(id)}.")
    if told.referents.all(places[0]) or len(places) == 1:
        return [Command("find", id, told.one(places[0], "open"))]
    return [Command("open", told.one(places[-1], "open"))]


def look(told: Instruction) -> list[Command]:
    verb = told.intent.verb
    if not told.things:
        raise CannotFollow("What should I look at?", True)
    thing = told.scene[told.one(told.object or told.things[0])]
    inside = verb == "find" or (verb == "check" and "switch" not in thing.kind.can)
    if thing.id == told.scene.held:
        return [Command("raise", thing.id)]
    if verb == "find" and "grab" in thing.kind.can and not thing.closed and not thing.kind.inside:
        return [Command("grab", thing.id)]
    if inside and told.lost and "open" in thing.kind.can and thing.kind.inside:
        # They take whichever of the lost things turns up.
        return [
            Command("find", min(told.lost, key=lambda id: (told.scene[id].parent != thing.id, id)), thing.id)
        ]
    if inside and thing.closed and thing.kind.id != "door":
        return [Command("open", thing.id), Command("look_at", thing.id, value=LOOK_MS)]
    if thing.text or verb == "read":
        return [Command("read", id) for id in told.house.labelled(thing.id)]
    return [
        *told.house.opening(thing.id)[: len(told.scene.shut_in(thing.id))],
        Command("look_at", thing.id, value=LOOK_MS),
    ]


def on_one_thing(told: Instruction, verb: str, needs: Affordance | None) -> list[Command]:
    mention = told.object or next(iter(told.things), None)
    if obvious := _obvious(told, verb, needs, mention):
        return [Command(verb, obvious)]
    if verb == "wipe" and (place := told.destination()) and place.name in _WASHING and told.object:
        return carry(told)
    thing = told.scene[told.one(mention, needs)]
    if needs and needs not in thing.kind.can and (steps := _on_a_neighbour(told, verb, needs, thing)):
        return steps
    if verb == "raise" and thing.id != told.scene.held and "grab" not in thing.kind.can:
        return look(told)
    return [Command(verb, thing.id)]


def _obvious(told: Instruction, verb: str, needs: Affordance | None, mention: Mention | None) -> str:
    """The nearest seat for `sit down`, or the only lamp that is on for `turn off the lamp`."""
    if mention is None and verb in ("sit", "answer_phone"):
        able = [each for each in told.referents.percepts.values() if needs in told.scene[each.id].kind.can]
        here = told.house.body.room
        return min(able, key=lambda each: (each.place != here, each.distance)).id if able else ""
    if mention and verb in _READY and (mention.name or not mention.pronoun):
        state, wanted = _READY[verb]

        def ready(thing: Thing) -> bool:
            return needs in thing.kind.can and (state in thing.states) == wanted

        found = told.referents.all(replace(mention, relation=""), ready)
        if len(found) == 1 and ready(told.scene[found[0].id]) and is_a(found[0], mention.name):
            return found[0].id
    return ""


def _on_a_neighbour(told: Instruction, verb: str, needs: Affordance, thing: Thing) -> list[Command]:
    """The verb does not suit the thing: `sit at the desk`, or `put it in the washer, and start it`."""
    scene = told.scene
    if verb == "sit" and not told.referents.blind:
        seats = [id for id in told.referents.percepts if "sit" in scene[id].kind.can]
        seats.sort(key=lambda id: math.dist(scene.centre(id), scene.centre(thing.id)))
        return [Command(verb, id) for id in seats[:1]]
    if verb == "turn_on" and len(told.things) > 1:
        return carry(told)
    last = [deed.to for deed in told.house.deeds[-2:] if deed.target == thing.id and deed.to]
    meant = next((id for id in (*last, thing.parent) if id and needs in scene[id].kind.can), "")
    return [Command(verb, meant)] if meant and verb in ("turn_on", "turn_off", "close", "stir") else []
