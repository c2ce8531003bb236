"""Settles a clause in the terms of a home: its steps, and the ids of its things and rooms."""

from collections.abc import Collection

from msgspec.structs import replace

from ivg_stream.worlds.home.instructions.handling import search
from ivg_stream.worlds.home.instructions.instruction import Instruction
from ivg_stream.worlds.home.instructions.steps import steps_of
from ivg_stream.worlds.home.references import Puzzled, Referents
from ivg_stream.worlds.language import Command, Doubt, Intent, Mention
from ivg_stream.worlds.meanings import DUE, NAMED, PAST, claims_of, each_of


def ground(
    intent: Intent,
    unsettled: Intent | None,
    referents: Referents,
    usual: Collection[Command],
    lost: Collection[str],
    guided: bool,
) -> Intent:
    if (
        unsettled
        and intent.act in ("do", "inform")
        and intent.mentions
        and not (intent.verb or intent.states)
    ):
        intent = _answered(unsettled, intent.mentions[0], referents)
    told = Instruction(intent, referents, usual, lost)
    if guided and intent.act == "inform" and DUE in intent.hints and not intent.states and told.object:
        # `The flour is next`, to someone who is waiting to be told.
        thing = _ids(told.object, referents)
        if any([step.target] == thing and not referents.house.achieved(step) for step in usual):
            told = told.reworded(intent := replace(intent, act="do", verb="", hints=()))
    try:
        if intent.act == "do":
            return replace(intent, actions=tuple(steps_of(told)))
        # Where a lost thing is, is as good as an order to fetch it.
        if (
            intent.act == "inform"
            and (len(intent.mentions) > 1 or referents.topic)
            and not (intent.denied or PAST in intent.hints)
            and (steps := search(told))
        ):
            return replace(intent, act="do", actions=tuple(steps))
    except Puzzled as puzzle:
        subject = each_of(_ids(told.object, referents), NAMED) if told.object else []
        return replace(intent, act="do", claims=tuple(subject), doubt=Doubt(str(puzzle), not puzzle.question))
    if intent.act == "avoid":
        return replace(intent, actions=_forbidden(told))
    return replace(intent, claims=claims_of(intent, lambda mention: _ids(mention, referents)))


def _ids(mention: Mention, referents: Referents) -> list[str]:
    """Nothing, unless the words fit one thing alone."""
    if mention.name in referents.house.rooms:
        return [mention.name]
    found = referents.all(replace(mention, relation=""))
    return [found[0].id] if len(found) == 1 else []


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
    except Puzzled:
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
