"""Instructions to take a thing, put it somewhere or pour it."""

from msgspec.structs import replace

from ivg_stream.worlds.engine.scene import Thing
from ivg_stream.worlds.home.instructions.instruction import IT, ONTO, Instruction
from ivg_stream.worlds.home.lexicon import FAMILIES
from ivg_stream.worlds.home.references import CannotFollow
from ivg_stream.worlds.language import Mention
from ivg_stream.worlds.protocol import Command


def carry(told: Instruction) -> list[Command]:
    verb = told.intent.verb
    if not told.things and not told.scene.held and verb != "take":
        raise CannotFollow("What exactly should I do?", True)
    place = told.destination() if verb != "take" else None
    mention = told.object or (told.things[0] if verb in ("take", "use") and told.things else None)
    if mention and place:
        going = f"{place.relation} {place.name}"
        rest = tuple(each for each in mention.qualities if each != going)
        misread = mention.pronoun and mention.qualities == (going,) and told.scene.held
        mention = IT if misread else replace(mention, qualities=rest)
    if (mention is None or mention == IT) and not (
        told.scene.held or told.house.deeds or told.referents.blind
    ):
        raise CannotFollow("Which thing do you mean?", True)
    thing = told.scene[told.one(mention, "grab")]
    if verb == "take":
        return [Command("grab", thing.id)]
    if verb in ("discard", "recycle") and not place:
        place = Mention("bin" if verb == "discard" else "recycling_bin", "the bin", "in")
    if place is None:
        return _with_no_place(told, thing)
    if place.name == "floor":
        return [Command("put_on_floor", thing.id)]
    by_contents = bool(mention and not mention.pronoun and thing.name.split("_")[-1] not in mention.words)
    return _take_to(told, thing, place, by_contents)


def pour(told: Instruction) -> list[Command]:
    others = [each for each in told.things if each is not told.object]
    source, into = told.object, next((each for each in others if each.relation in ONTO), None)
    if told.intent.verb == "fill":
        source = next((each for each in others if each.relation in ("with", "from")), None)
        into = told.object
    elif holder := next((each for each in others if each.relation == "from"), None):
        source = holder
    to = told.referents.one(replace(into, relation="in")) if into else ""
    if to and source is None and not told.scene.held and "switch" in told.scene[to].kind.can:
        return [Command("turn_on", to)]  # `Fill the bath.`
    if source is None or not told.referents.all(replace(source, relation="")):
        watering = to and told.scene[to].name in FAMILIES["plant"]
        cans = [each.id for each in told.referents.percepts.values() if each.name == "watering_can"]
        if watering and len(cans) == 1:
            return [Command("pour", cans[0], to)]
        if source is None and not told.scene.held:
            return [told.usual_step("pour", to=to, question="With what?")]
    id = told.referents.one(
        replace(source or IT, relation=""), lambda thing: bool(thing.kind.pours), told.hint
    )
    return [Command("pour", id, to) if to else told.usual_step("pour", id, question="Into what?")]


def _take_to(told: Instruction, thing: Thing, place: Mention, by_contents: bool) -> list[Command]:
    """`by_contents` is for `the sugar`, as against `the jar`."""
    verb, id = told.intent.verb, thing.id

    def takes_it(other: Thing) -> bool:
        room = other.kind.inside or (place.relation != "in" and other.kind.on)
        fitted = verb == "attach" or ("attach" in thing.kind.can and place.name in ("seat", "stool", "train"))
        return other.id != id and bool(other.kind.mounts if fitted else room)

    where = told.scene[told.referents.one(place, takes_it)]
    if where.relation == "attached" and "attach" in thing.kind.can and not where.kind.mounts:
        where = told.scene[where.parent]  # `Behind the yellow wagon` is on the train.
    if verb == "attach" or ("attach" in thing.kind.can and where.kind.mounts):
        return [Command("attach", id, where.id)]
    pours = thing.kind.pours and (verb == "add" or (by_contents and "stir" in where.kind.can))
    if pours or Command("pour", id, where.id) in told.usual:
        return [Command("pour", id, where.id)]
    if place.relation in ("near", "with") and where.parent:
        return [_into(told, id, where.parent, where.relation)]
    step = _into(told, id, where.id, place.relation)
    return [step, Command("turn_on", where.id)] if verb == "cook" and "heat" in where.kind.can else [step]


def _with_no_place(told: Instruction, thing: Thing) -> list[Command]:
    verb, id = told.intent.verb, thing.id
    if verb == "return":
        return told.house.put_away(id)
    # The room may only say where the thing is now.
    placed = told.object and f"in {told.room}" in told.object.qualities
    if verb == "set_down":
        return [told.house.set_down(id)]
    if verb == "put" and told.room and not placed:
        return [Command("grab", id), Command("walk", told.room)]
    if verb == "cook" and thing.relation == "in" and "heat" in told.scene[thing.parent].kind.can:
        return [Command("turn_on", thing.parent)]
    if verb == "put" and "push" in thing.kind.can:
        return [Command("push", id)]
    last = next((deed.to for deed in reversed(told.house.deeds) if deed.verb in ("pour", "put_inside")), "")
    if verb == "add" and last and not any(step.target == id for step in told.usual):
        return [Command("pour", id, last) if thing.kind.pours else _into(told, id, last, "in")]
    if verb in ("", "use") and len(told.lost) == 1 and thing.kind.inside:
        return [Command("find", min(told.lost), id)]
    if not verb and (bound := [s for s in told.usual if (s.target, s.to) == (told.scene.held, id)]):
        return bound[:1]  # To someone who holds the plate, `the dishwasher` is where it goes.
    meant = {
        each.id
        for mention in told.things
        if mention.relation == "for"
        for each in told.referents.all(mention)
    }
    if verb in ("", "use") and (bound := [s for s in told.usual if s.to == id and s.target in meant]):
        return bound[:1]  # `The shelf for the cake.`
    if verb in ("", "use") and not any(step.target == id for step in told.usual):
        return [Command("grab" if "grab" in thing.kind.can else "walk", id)]
    kind = {"put": "put", "attach": "attach", "cook": "put"}.get(verb, "")
    question = "What should I do with it?" if verb in ("", "use") else "Where?"
    return [told.usual_step(kind, id, question=question)]


def _into(told: Instruction, id: str, where: str, relation: str) -> Command:
    kind = told.scene[where].kind
    inside = kind.inside and (relation == "in" or not kind.on or (relation == "to" and "switch" in kind.can))
    return Command("put_inside" if inside else "put", id, where)
