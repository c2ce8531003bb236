"""Settles a clause in the terms of a home: its steps, and the ids of its things and rooms."""

from itertools import pairwise

from msgspec.structs import replace

from ivg_stream.worlds.engine.colours import NAMED as COLOURS
from ivg_stream.worlds.home.instructions.handling import search
from ivg_stream.worlds.home.instructions.instruction import Instruction
from ivg_stream.worlds.home.instructions.steps import steps_of
from ivg_stream.worlds.home.references import CannotFollow, Referents
from ivg_stream.worlds.language import Command, Doubt, Intent, Mention, Situation
from ivg_stream.worlds.meanings import DUE, LATER, MENTIONED, NAMED, PAST, claims_of, each_of

_OPEN_VERBS = ("", "use")
"""They leave it to the user what to do with a thing."""


def ground(told: Instruction, situation: Situation, guided: bool) -> Intent:
    """A `guided` user has no plan, and listens for the next step in whatever is said."""
    intent, referents, asked = told.intent, told.referents, situation.unsettled
    bare = intent.mentions and not (intent.verb or intent.states)
    if asked and bare and intent.act in ("do", "inform"):
        intent = _answered(asked, intent.mentions[0], referents)
    told = told.reworded(intent := _with_colours(intent, referents))
    if LATER in intent.hints:
        return intent
    if intent.act == "avoid":
        return replace(intent, actions=_forbidden(told))
    things = [id for mention in intent.mentions if not mention.guessed for id in _ids(mention, referents)]
    mentioned = each_of(() if "wrong" in (*intent.states, *intent.hints) else things, MENTIONED)
    stated = replace(intent, act="inform") if intent.act == "do" else intent
    stated = replace(
        stated, claims=(*claims_of(stated, lambda mention: _ids(mention, referents)), *mentioned)
    )
    likely = _likely_step(told, [*situation.spoken_of, *(each.thing for each in mentioned)]) if guided else []
    try:
        if intent.act == "do":
            steps = steps_of(told)
        else:
            # Where a lost thing is, or what comes next, is as good as an order to someone who awaits one.
            current = intent.mentions and intent.act != "ask" and not (intent.denied or PAST in intent.hints)
            if not (current and (steps := search(told) or likely * (DUE in intent.hints))):
                return stated
        doubt = None
    except CannotFollow as puzzle:
        steps, doubt = [], Doubt(str(puzzle), not puzzle.question)
    expected = any(each in told.usual or Command("open", each.to) in told.usual for each in steps)
    loose = intent.verb in _OPEN_VERBS and intent.mentions and not expected
    if guided and loose and situation.more and not (intent.direction or intent.unit):
        return stated  # It may only lead up to the instruction.
    if likely and (doubt or loose) and not intent.alternative:
        steps, doubt = likely, None
    claims = stated.claims or tuple(each_of([step.target for step in steps if step.target], NAMED))
    return replace(intent, act="do", actions=tuple(steps), claims=claims, doubt=doubt)


def _likely_step(told: Instruction, spoken_of: list[str]) -> list[Command]:
    """The one step, of those that the user could think of, that the reply has named the things for."""
    steps = [step for step in told.usual if step.verb != "wait_for" and not told.house.achieved(step)]
    about = [step for step in steps if (step.to if step.verb == "find" else step.target) in spoken_of]
    whole = [step for step in about if step.to in spoken_of and step.target in (*spoken_of, *told.lost)]
    return found if len(found := whole or about) == 1 else []


def _ids(mention: Mention, referents: Referents) -> list[str]:
    """Nothing, unless the words fit one thing alone."""
    if mention.name in referents.house.rooms:
        return [mention.name]
    found = referents.all(replace(mention, relation=""))
    return [found[0].id] if len(found) == 1 else []


def _with_colours(intent: Intent, referents: Referents) -> Intent:
    """`The plant in the blue pot` is the blue plant, where no blue pot stands by itself."""
    for before, mention in pairwise(intent.mentions):
        colours = tuple(each for each in mention.qualities if each in COLOURS)
        if colours and mention.relation in ("in", "with") and not (before.guessed or referents.all(mention)):
            merged = replace(before, qualities=colours)
            if referents.all(merged) and not COLOURS.keys() & set(before.qualities):
                kept = (merged if each is before else each for each in intent.mentions if each is not mention)
                return replace(intent, mentions=tuple(kept))
    return intent


def _forbidden(told: Instruction) -> tuple[Command, ...]:
    thing = _ids(told.object, told.referents) if told.object else []
    if not told.things and told.intent.verb in ("use", "add", "put", "pour") and told.referents.at_hand:
        thing = [told.referents.at_hand]
    place = _ids(where, told.referents) if (where := told.destination()) else []
    if told.intent.verb in ("", "use", "take", "add", "put", "set_down", "pour") and (thing or place):
        if not place and thing and "grab" not in told.scene[thing[0]].kind.can:
            thing, place = [], thing  # `Not the sink.`
        # However it would be put there. With no place, `don't put it down` still forbids no picking up.
        verbs = ("put", "put_inside") if told.intent.verb == "set_down" else ("",)
        return tuple(Command(verb, (*thing, told.scene.held)[0], (*place, "")[0]) for verb in verbs)
    try:
        return tuple(steps_of(told)) if told.intent.mentions else ()
    except CannotFollow:
        return ()


def _answered(asked: Intent, answer: Mention, referents: Referents) -> Intent:
    """`The red one`, said after `Which one?`, goes into the instruction that was asked about."""
    asked, rooms = replace(asked, doubt=None), referents.house.rooms
    for index, mention in enumerate(asked.mentions):
        plain = replace(mention, qualities=tuple(each for each in mention.qualities if " " not in each))
        if mention.name not in rooms and len(referents.all(plain)) > 1:
            name = mention.name if answer.pronoun or answer.name in rooms else answer.name
            if answer.name in rooms:
                answer = replace(mention, qualities=(f"in {answer.name}",))
            answer = replace(answer, name=name, relation=mention.relation, pronoun=False)
            mentions = (*asked.mentions[:index], answer, *asked.mentions[index + 1 :])
            return replace(asked, mentions=mentions, alternative=False)
    if asked.alternative:
        return replace(
            asked, mentions=(answer, *(m for m in asked.mentions if m.relation)), alternative=False
        )
    return replace(asked, mentions=(*asked.mentions, replace(answer, relation=answer.relation or "to")))
