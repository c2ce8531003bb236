"""Settles a clause in the cook's terms, in which a thing is its kind: `onion`, `pan`, `plate`."""

from collections.abc import Iterator

from msgspec.structs import replace

from ivg_stream.worlds.kitchen.catalogue import COOKABLE, FOODS
from ivg_stream.worlds.kitchen.recipes import APPLIANCES, INGREDIENTS
from ivg_stream.worlds.kitchen.room import Room
from ivg_stream.worlds.language import Command, Doubt, Intent, Mention, Situation
from ivg_stream.worlds.meanings import claims_of

OVERHEATING = ("smoking", "burning", "burnt", "unattended", "overflowing")
_USING = ("", "add", "use", "take", "put", "plate", "start", "finish")
_ANOTHER = {"another", "different", "fresh", "new", "other"}
_ON_FOOD = {
    **dict.fromkeys(_USING, "add"), "cut": "cut", "cook": "cook", "turn_on": "cook", "turn_off": "take_off",
    "remove": "take_off", "return": "put_back", "drop": "put_back", "discard": "discard", "flip": "flip",
    "stir": "stir", "wait": "wait", "serve": "serve",
}  # fmt: skip
_ON_ANYTHING = {
    "look": "look_at", "check": "check", "go": "walk", "show": "raise", "wash": "wash", "wipe": "wipe",
    "return": "put_back", "drop": "put_back", "discard": "discard", "serve": "serve", "wait": "wait",
}  # fmt: skip


def using(food: str) -> list[Command]:
    return [Command(verb, food) for verb in ("add", "cut", "cook")]


def ridding(food: str) -> list[Command]:
    return [Command(verb, food) for verb in ("put_back", "discard", "take_off")]


def ground(intent: Intent, situation: Situation, room: Room) -> Intent:
    if intent.act not in ("do", "avoid"):
        return replace(intent, claims=claims_of(intent, lambda mention: [mention.name] * bool(mention.name)))
    if intent.alternative:
        return replace(intent, doubt=Doubt("Which one?"))
    if action := _action(intent, situation, room):
        return replace(intent, actions=(action,))
    return intent if intent.act == "avoid" and not intent.objects else replace(intent, doubt=Doubt())


def _action(intent: Intent, situation: Situation, room: Room) -> Command | None:
    verb = intent.verb
    mentions = sorted(_as_meant(intent), key=lambda mention: (mention.guessed, bool(mention.relation)))
    names = [each.name for each in mentions if each.name]
    said = [each.name for each in mentions if each.name and not each.guessed]
    station = next((name for name in said if name in (*APPLIANCES, "stove", "board", "knife")), "")
    food = next((name for name in said if name in INGREDIENTS), "")
    leaving = any(each.name == station != "" and each.relation == "from" for each in mentions)
    verb = "serve" if "pass" in said and verb in _USING else verb
    in_hand = room.held is not None and room.held.kind.id in FOODS
    food *= verb != "serve" or not all(
        each.pronoun for each in mentions
    )  # The `it` that is served is the dish.
    serving = verb == "serve" and ("pass" in said or not (food or ("plate" not in said and in_hand)))
    if serving or (verb == "discard" and said[:1] == ["plate"]):
        return Command(verb, "plate")
    if "extra" in intent.states and room.held and _holds_food(room) and not food:
        return Command("add", room.held.kind.id)  # `Don't add anything else.`
    if not food and verb in _ON_FOOD and (station or set(said) <= {"plate", "bin"}):
        reached_for = next((name for name in names if name in INGREDIENTS and verb in (*_USING, "cut")), "")
        food = _food_in_question(intent, situation, room, station) or reached_for
    if not food or verb not in _ON_FOOD:
        if verb in _ON_ANYTHING and (names or verb in ("serve", "wait", "show")):
            return Command(_ON_ANYTHING[verb], names[0] if names else "plate" * (verb == "serve"))
        if intent.direction in ("left", "right") and not names:
            return Command("turn", value=intent.direction)
        return Command(verb or "use", names[0]) if names and (verb or said) else None
    verb = _ON_FOOD[verb]
    on_heat = any(room.scene[id].kind.id == food for id in room.cooking.values())
    if leaving or (intent.verb == "take" and on_heat):
        return Command("take_off", food)
    another = intent.act == "do" and any(_ANOTHER.intersection(each.words.split()) for each in mentions)
    mouldy = any("spoiled" in item.states for item in room.items(food))
    if verb == "add" and ("bin" in said[1:] or (another and mouldy)):
        return Command("discard", food)
    if verb == "add" and station in ("board", "knife"):
        return Command("cut", food)
    if verb == "cook" or (
        verb in ("add", "put_back") and station and food in COOKABLE and "plate" not in said
    ):
        return Command("cook", food, station if station in APPLIANCES else "")
    if verb == "add" and intent.act == "avoid" and intent.verb == "" and intent.states == ("whole",):
        return Command("cut", food)
    return Command(verb, food)


def _as_meant(intent: Intent) -> Iterator[Mention]:
    """In `turn off the pan and put it on the bun`, `it` is not the pan, and the bun stands for the plate."""
    for each in intent.mentions:
        if each.relation in ("on", "to") and each.name in INGREDIENTS and not intent.mentions[0].relation:
            each = replace(each, name="plate")
        carried = each.pronoun and not each.relation and intent.verb in ("put", "plate", "take", "serve")
        yield replace(each, guessed=True) if carried and each.name in (*APPLIANCES, "stove") else each


def _holds_food(room: Room) -> bool:
    return room.held is not None and room.held.kind.id in INGREDIENTS


def _food_in_question(intent: Intent, situation: Situation, room: Room, station: str) -> str:
    """For `turn off the pan` or `put it back`: what is at that station, or else what the cook is busy with."""
    loose = [
        thing
        for thing in room.scene.things.values()
        if thing.kind.id in INGREDIENTS and thing.parent in (*APPLIANCES, "board")
    ]
    at_station = [each for each in loose if station == each.parent or (station, each.parent) in _PARTS]
    held = [room.held] if room.held and _holds_food(room) else []
    # `Put the tin back` can only be about what is in hand.
    pointing = any(each.guessed or (intent.verb == "return" and not each.name) for each in _as_meant(intent))
    if intent.verb in ("turn_off", "remove", "flip", "stir"):
        found = at_station or (loose if not station else []) or held * pointing
    elif station or pointing or intent.verb in ("cut", "cook"):
        found = (
            at_station or [each for each in held + loose if each.kind.id == situation.topic] or held or loose
        )
    else:
        found = []
    return found[0].kind.id if found else ""


_PARTS = {("stove", "pan"), ("stove", "pot"), ("knife", "board")}
