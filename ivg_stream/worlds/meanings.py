"""What a clause claims, and whether it corrects a mistake. Each is decided here for every world."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ivg_stream.worlds.language import Claim, Command, Doubt, Intent, Mention

WRONG_THING, WRONG_PLACE = "wrong thing", "wrong place"
NAMED, AMISS = "named", "amiss"
"""The states in a statement, and in a warning, that do no more than name a thing."""
DUE = "due"
"""Its turn has come."""
FINE, MENTIONED = "fine", "mentioned"
APPROVED = "approved"
"""It is said with praise, and so points out no fault."""
PAST = "past"
"""It was so, and the reply may go on to say that it no longer is."""
REMARKED = "remarked"
"""It may only describe how things stand, as `the bin is on the floor` does, and so calls for no query."""
LATER = "later"
"""It is a plan, which asks for nothing now."""
AFTERWARDS = "afterwards"
"""The step is to follow those that have been given, and replaces none of them."""
MOST_SUBJECTS = 2
"""Or one long sentence could make a claim about everything."""


class Signs(NamedTuple):
    """How a mistake could be spoken of, as things stand."""

    wrong: Sequence[Command] = ()
    right: Sequence[Command] = ()
    """What undoes it."""
    due: Sequence[Command] = ()
    """Also right, but no more than the task's own step, which anyone could recite."""
    symptoms: Sequence[Claim] = ()


def plain_meaning(intent: Intent) -> Intent:
    """For a world whose commands are the lexicon's verbs, done to the things that are named."""
    if intent.act not in ("do", "avoid"):
        return replace(
            intent, claims=claims_of(intent, lambda mention: mention.ids * (len(mention.ids) == 1))
        )
    thing = next((each.ids for each in intent.mentions if not each.relation), ())
    place = next((each.ids for each in intent.mentions if each.relation in ("in", "on", "to")), ())
    if len(thing) > 1 or len(place) > 1 or intent.alternative:
        return replace(intent, doubt=Doubt("Which one?"))
    action = Command(intent.verb, "".join(thing), "".join(place), intent.value)
    return replace(intent, actions=(action,) * bool(thing or place))


def each_of(things: Iterable[str], *states: str) -> list[Claim]:
    return [Claim(thing, state) for thing in things for state in states]


def claims_of(intent: Intent, ids: Callable[[Mention], Sequence[str]]) -> tuple[Claim, ...]:
    """`ids` gives what a mention means in the world's own terms."""
    return tuple(dict.fromkeys(_claims(intent, ids))) if intent.act in ("warn", "inform", "ask") else ()


def _claims(intent: Intent, ids: Callable[[Mention], Sequence[str]]) -> Iterator[Claim]:
    stated = [*intent.states, *(f"not {state}" for state in intent.denied)]
    plain = [] if stated or intent.act == "ask" else [AMISS if intent.act == "warn" else NAMED]
    states = [*stated, *(each for each in intent.hints if each != APPROVED)]
    named = [each for each in intent.mentions if not each.guessed and ids(each)]
    if "wrong" in stated:
        # `That isn't the salt` finds no fault with the salt.
        for wanted in [each for each in named if each.relation == "for"]:
            yield from each_of(ids(wanted), "missing")
            named.remove(wanted)
            states.append(WRONG_THING)
    if all(each.relation for each in named):
        yield from each_of([""], *states)
    for mention in sorted(named, key=lambda each: bool(each.relation))[:MOST_SUBJECTS]:
        yield from each_of(ids(mention), *states)
        if not mention.relation and intent.act != "ask":
            places = [id for each in named if each.relation for id in ids(each)]
            yield from each_of(ids(mention), *plain, *(f"at {id}" for id in places if "wrong" not in states))
    for mention in intent.mentions:
        # `That's wrong` could be about anything, however plain it is what they hold.
        if mention.guessed:
            yield from each_of(
                ids(mention), *(state for state in states if state not in ("wrong", "missing", DUE))
            )


def fits(said: Command, actions: Iterable[Command]) -> bool:
    """Whether the words could be about one of these. A field that is empty on either side is open."""
    fields = (said.verb, said.target, said.to, said.value)
    return any(
        all(not a or not b or a == b for a, b in zip(fields, (x.verb, x.target, x.to, x.value), strict=True))
        for x in actions
    )


def _sides(intent: Intent, signs: Signs) -> tuple[bool, bool]:
    """Whether it speaks of a wrong action, and whether of a right one."""
    return (
        any(fits(action, signs.wrong) for action in intent.actions),
        any(fits(action, (*signs.right, *signs.due)) for action in intent.actions),
    )


def corrects(intent: Intent, signs: Signs) -> bool:
    """It forbids the wrong action, asks for a right one and not the wrong one, or names a true symptom."""
    wrong, right = _sides(intent, signs)
    if intent.act == "do":
        return right and not wrong and not intent.alternative
    return wrong if intent.act == "avoid" else not set(signs.symptoms).isdisjoint(intent.claims)


def encourages(intent: Intent, signs: Signs) -> bool:
    """It asks for the wrong action, or forbids a right one."""
    return _sides(intent, signs) == (intent.act == "do", intent.act == "avoid") and bool(intent.actions)


def is_guess(intent: Intent, signs: Signs) -> bool:
    """It corrects the mistake, but shows no sign that the speaker has seen it."""
    specific = intent.value or intent.amount or any(each.ordinal for each in intent.mentions)
    if not specific and all(each.guessed or not (each.name or each.ids) for each in intent.mentions):
        return True
    if intent.act in ("inform", "ask"):
        return not any(claim.state in intent.states for claim in set(intent.claims) & set(signs.symptoms))
    return not corrects(intent, signs._replace(due=()))
