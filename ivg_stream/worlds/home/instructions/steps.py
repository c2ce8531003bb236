"""Decides which sort of instruction it is."""

from msgspec.structs import replace

from ivg_stream.worlds.home.instructions.carrying import carry, pour
from ivg_stream.worlds.home.instructions.handling import ON_ONE_THING, look, on_one_thing, search
from ivg_stream.worlds.home.instructions.instruction import Instruction
from ivg_stream.worlds.home.instructions.moving import by_direction, go, wait
from ivg_stream.worlds.home.lexicon import FAMILIES
from ivg_stream.worlds.home.references import CannotFollow
from ivg_stream.worlds.home.script import spoken
from ivg_stream.worlds.language import Mention
from ivg_stream.worlds.protocol import Command

_ON_NOTHING = {"squat": "squat", "stand": "stand_up", "scan": "look_around", "confirm": "confirm"}
_ENSURING = {"on": "turn_on", "off": "turn_off", "open": "open", "closed": "close", "shut": "close"}


def steps_of(told: Instruction) -> list[Command]:
    """Raises CannotFollow."""
    verb = told.intent.verb
    if told.intent.alternative:
        raise CannotFollow("Which one? I need you to choose.", True)
    if sought := search(told):
        return sought
    if len(several := _several(told)) > 1:
        return [step for each in several for step in steps_of(_about(told, each))]
    if verb == "check" and told.intent.value in _ENSURING:
        return on_one_thing(told, *ON_ONE_THING[_ENSURING[told.intent.value]])
    said = {word for each in told.things for word in each.words.split()}
    if verb == "squat" and told.object and told.object.name and not said & {"floor", "ground"}:
        return [Command("grab", told.one(told.object, "grab"))]  # `Get the book down.`
    if verb in ("look", "check") and said & {"room", "surroundings"} and not told.intent.objects:
        return [Command("look_around")]
    if verb in ("", "take") and "water" in said and told.object and told.object.name in FAMILIES["plant"]:
        return steps_of(told.reworded(replace(told.intent, verb="fill")))
    moves = verb in ("go", "turn", "face", "") and (told.intent.direction or told.intent.unit)
    if moves and not told.intent.objects and not any(each.pronoun for each in told.things):
        return by_direction(told.intent)
    if verb in _ON_NOTHING:
        return [Command(_ON_NOTHING[verb])]
    if verb == "wait":
        return wait(told)
    if verb in ("go", "turn", "face", "look", "") and not told.things and not told.room:
        return by_direction(told.intent)
    if verb in ("go", "turn", "face") or (not told.things and told.room and verb not in ON_ONE_THING):
        return go(told)
    if not verb and told.room and all(each.relation == "for" for each in told.things):
        return go(told.reworded(replace(told.intent, verb="go")))  # `Back to the kitchen for the apple.`
    if verb in ("look", "check", "read", "find"):
        return look(told)
    if verb in ON_ONE_THING:
        return on_one_thing(told, *ON_ONE_THING[verb])
    if verb in ("pour", "fill"):
        return pour(told)
    return carry(told)


def _several(told: Instruction) -> list[str]:
    """What `both mugs` means, or `them` after two things have been picked up in turn."""
    words = set(told.object.words.split()) if told.object else set()
    if told.object and words & {"both", "all", "every"} and not told.object.pronoun:
        return [each.id for each in told.referents.all(told.object)]
    last = told.house.deeds[-3:]
    verbs = [deed.verb.partition("_")[0] for deed in last]
    swapped = verbs == ["grab", "put", "grab"] and words & {"them", "both"}
    plural = told.object and not told.object.guessed and told.object.name.endswith("s")  # `the keys`
    back = swapped and not plural and last[1].to == told.house.origins[last[0].target].parent
    return [last[0].target, last[2].target] if back else []


def _about(told: Instruction, id: str) -> Instruction:
    """The same instruction, for one thing alone."""
    thing = told.scene[id]
    one = Mention(thing.name, f"the {spoken(id)}", qualities=(thing.colour,) * (thing.colour in id))
    mentions = (one, *(each for each in told.intent.mentions if each.relation))
    return told.reworded(replace(told.intent, mentions=mentions))
