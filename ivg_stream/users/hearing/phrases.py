"""Reads the verb, the noun phrases and the states in one clause."""

from collections.abc import Sequence, Set
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ivg_stream.users.hearing import english
from ivg_stream.users.hearing.patterns import Pattern
from ivg_stream.users.hearing.tokens import Token, says
from ivg_stream.users.hearing.vocabulary import Sense, Vocabulary
from ivg_stream.worlds.language import Mention

Side = Literal["", "left", "right", "ahead", "behind"]

_NEGATORS = english.words("""
    not no never nothing without nobody none neither nor zero nowhere barely prevent prevented prevents
    avoided avoid avoiding saved rescued stopped whether hardly exceed exceeds
""")
_LIGHT_VERBS = english.words("give have take do get keep")
_PORTIONS = english.words("""
    slice slices piece pieces pinch dash bit little lot handful couple few half some sprinkle touch scoop
    spoonful side rest portion more extra
""")
_NOT_THINGS = english.words("""
    time minute minutes second seconds moment sec while step steps degree degrees percent oclock way job
    work idea try checkmark hand hands chef sake front top middle direction yes ok last
""")
_GOES_ON = Pattern("(?!to) <F>")
_KEPT_FROM = Pattern(
    "(keep|keeps|keeping|kept|far|stop|stops|stopping|safe|safely|save|saves|saved|saving) _* from <G> $"
)
_TO_ONE_SIDE = Pattern("on (your|the) (left|right) (?!<T>)")


class State(NamedTuple):
    name: str
    word: str
    negated: bool
    attributive: bool
    """It stands before a noun: `a raw egg`."""


def context_of(tokens: Sequence[Token], vocabulary: Vocabulary) -> set[str]:
    """What a sense in the lexicon may depend on: the clause's words, relations and things."""
    found = set()
    for at, token in enumerate(tokens):
        if token.word not in english.RELATIONS:
            found.add(token.word)
        elif _opens_noun(tokens, at + 1) and not _TO_ONE_SIDE.starts(tokens[at:]):
            found.add(_relation(tokens, at))
        if token.has("T"):
            senses = vocabulary.things.get(tuple(token.word.split("_")), ())
            found.update(sense.name for sense in senses if not sense.context)
    return found


def _relation(tokens: Sequence[Token], at: int) -> str:
    beside = tokens[at].word == "to" and says(tokens[at - 1 : at], "next", "close", "closest", "nearest")
    return "near" if beside else english.RELATIONS[tokens[at].word]


def _opens_noun(tokens: Sequence[Token], at: int) -> bool:
    if at >= len(tokens):
        return False
    token = tokens[at]
    return token.has("T") or token.word in english.DETERMINERS or token.word in ("it", "them", "top", "there")


def find_verb(
    tokens: Sequence[Token], at: int, vocabulary: Vocabulary, context: Set[str]
) -> tuple[str, set[int]]:
    """The world's name for the verb at `at`, and the places of its words."""
    lemma = vocabulary.lemmas.get(tokens[at].word, "")
    if lemma in _LIGHT_VERBS:  # `give it a stir`, `get the eggs boiling`
        for later in range(at + 2, len(tokens)):
            token = tokens[later]
            noun = token.has("WV") and says(tokens[later - 2 : later], "a", "another")
            result = lemma in ("get", "keep") and token.has("GD") and not _opens_noun(tokens, later + 1)
            result &= token.word != "left" and tokens[later - 1].word not in ("the", "your", "a")
            if (result or (noun and lemma != "get")) and not token.has("T") and token.word not in _PORTIONS:
                if token.word in ("going", "started") and "start" in vocabulary.verbs:
                    return vocabulary.verbs["start"][-1].name, {at, later}
                name, used = find_verb(tokens, later, vocabulary, context)
                if name:
                    return name, used | {at}
    best: tuple[tuple[int, bool], str, set[int]] = ((0, False), "", {at})
    for sense in vocabulary.verbs.get(lemma, ()):
        if sense.fits(context) and (places := _place(sense, tokens, at)):
            rank = (len(places), bool(sense.context))
            if rank > best[0]:
                # `off` in `take it off the heat` also says where from.
                kept = {p for p in places if p - at >= len(places) and tokens[p].word in english.RELATIONS}
                best = (rank, sense.name, set(places) - kept)
    return best[1], best[2]


def _place(sense: Sense, tokens: Sequence[Token], at: int) -> list[int]:
    places = [at]
    for word in sense.words[1:]:
        found = next(
            (later for later in range(places[-1] + 1, len(tokens)) if tokens[later].word == word), None
        )
        if found is None:
            return []
        apart = found > places[-1] + 1
        preposition = word in ("on", "in", "to", "for", "over", "at", "with") and found + 1 < len(tokens)
        governs = preposition and (_opens_noun(tokens, found + 1) or not _GOES_ON.starts(tokens[found + 1 :]))
        noun = word in english.PARTICLES and tokens[found - 1].word in english.DETERMINERS - english.PRONOUNS
        if apart and (noun or (governs and (word == "on" or not sense.context))):
            return []
        places.append(found)
    return places


def negated_places(tokens: Sequence[Token]) -> list[bool]:
    flags, negated = [], False
    for at, token in enumerate(tokens):
        if token.word in (",", "but") or (token.word in ("and", "with") and at > 2):
            negated = False
        flags.append(negated)
        negated |= token.word in _NEGATORS or (
            token.word == "from" and bool(_KEPT_FROM.find(tokens[: at + 2]))
        )
    return flags


def find_states(
    tokens: Sequence[Token], vocabulary: Vocabulary, context: Set[str], skip: Set[int] = frozenset()
) -> list[State]:
    states = []
    negated = negated_places(tokens)
    words = [token.word for token in tokens]
    taken = -1
    for at, token in enumerate(tokens):
        if at <= taken or at in skip:
            continue
        for sense in vocabulary.states.get(token.word, ()):
            end = at + len(sense.words)
            if tuple(words[at + 1 : end]) != sense.words[1:] or not sense.fits(context):
                continue
            if token.word in english.COLOURS and words[end : end + 1] == ["one"]:
                break  # `the pink one` is not raw
            noun_follows = end < len(tokens) and tokens[end].has("T")
            verbal = token.has("F") or (token.has("V") and token.word in english.MILD)
            governs = _opens_noun(tokens, end) and not noun_follows
            if end == at + 1 and governs and (verbal or sense.name not in vocabulary.hazards):
                break  # `on the stove`, `cut the onion`
            phrasal = at and tokens[at - 1].has("DV") and words[at - 1] != "left"
            leads_in = any(each.has("TN") for each in tokens[end : end + 1])
            if end == at + 1 and token.word in english.PARTICLES and (phrasal or leads_in):
                break
            states.append(State(sense.name, "_".join(words[at:end]), negated[at], noun_follows))
            taken = end - 1
            break
    return states


def find_mentions(
    tokens: Sequence[Token], vocabulary: Vocabulary, context: Set[str], skip: Set[int] = frozenset()
) -> list[Mention]:
    mentions: list[Mention] = []
    phrase: list[Token] = []
    relation = ""
    coordinated = above = False

    def close(relation_follows: bool = False) -> None:
        nonlocal coordinated
        if not phrase:
            return
        # In `the patty on the bun and the cheese on top`, the cheese is an object again.
        found = _noun_phrase(
            phrase, "" if coordinated and relation_follows else relation, vocabulary, context
        )
        if found and found[0].side and not found[0].name and not found[0].pronoun and relation:
            if mentions:
                mentions[-1] = replace(mentions[-1], side=found[0].side)
        else:
            # `above` has no relation of its own, and in a list it matters which way `near` is.
            mentions.extend(replace(each, words=f"above {each.words}") if above else each for each in found)
        phrase.clear()
        coordinated = False

    for at, token in enumerate(tokens):
        word = token.word
        after = tokens[at + 1].word if at + 1 < len(tokens) else ""
        labelled = any(each.word in english.LABELS for each in phrase)
        if at in skip or (word == "one" and not after and at and tokens[at - 1].word == "back"):
            close()
        elif word in english.LABELS or (word == "that" and after in english.LABELS):
            phrase.append(token)
        elif word in ("ahead", "behind", "front") and (
            word == "ahead" or "you" in (t.word for t in tokens[at : at + 3])
        ):
            close()
            if mentions:
                mentions[-1] = replace(mentions[-1], side="behind" if word == "behind" else "ahead")
        elif word == "of":
            if any(each.has("T") and each.word not in _PORTIONS for each in phrase):
                close()
                relation = "with"
            else:
                phrase.clear()
        elif word in english.RELATIONS:
            close(relation_follows=True)
            relation = _relation(tokens, at)
            coordinated, above = False, word == "above"
        elif word in english.DETERMINERS or word in english.PRONOUNS:
            if word not in ("one", "ones") and any(each.word not in english.DETERMINERS for each in phrase):
                close()
            phrase.append(token)
            if word in ("it", "them", "they"):
                close()
        elif (
            (
                word in ("right", "first", "next")
                and phrase
                and phrase[-1].word in (english.DETERMINERS | {"far"}) - english.PRONOUNS
            )
            or token.has("T")
            or (labelled and not token.has("F"))
        ):
            phrase.append(token)
        elif token.has("FL") or (
            token.has("VSGD")
            and not token.has("A")
            and not (phrase and phrase[-1].has("FAN") and phrase[-1].word not in english.PRONOUNS)
            and not _describes_thing(tokens, at)
        ):
            if word == "back" or (
                not token.has("F") and phrase and token.has("V") and not any(t.has("T") for t in phrase)
            ):
                phrase.append(token)
            close()
            coordinated = word in ("and", ",", "then")
            if word in english.AUXILIARIES or (word, relation) == (",", "for") or after in ("left", "right"):
                relation = ""
            elif word in ("as", "be") and mentions and mentions[-1].name and _opens_noun(tokens, at + 1):
                relation = "for"  # `use rice as the base` names one thing to use
        else:
            phrase.append(token)
    close()
    return mentions


def _describes_thing(tokens: Sequence[Token], at: int) -> bool:
    return at + 1 < len(tokens) and tokens[at + 1].has("T") and tokens[at].has("D")


def _noun_phrase(
    phrase: Sequence[Token], relation: str, vocabulary: Vocabulary, context: Set[str]
) -> list[Mention]:
    said = " ".join(token.word for token in phrase).replace("_", " ")
    label_at = next((at for at, token in enumerate(phrase) if token.word in english.LABELS), len(phrase))
    label = [token.word.replace("_", " ") for token in phrase[label_at + 1 :]]
    phrase = phrase[:label_at]
    senses = [vocabulary.things.get(tuple(token.word.split("_")), ()) * token.has("T") for token in phrase]
    names = [next((sense.name for sense in each if sense.fits(context)), "") for each in senses]
    named = [(at, name) for at, name in enumerate(names) if name]
    ones = [at for at, token in enumerate(phrase) if token.word in ("one", "ones")]
    head = named[-1][0] if named else ones[-1] if ones else len(phrase)
    side: Side = ""
    ordinal = 0
    qualities = []
    for at, token in enumerate(phrase[:head]):
        word = token.word
        if word in ("left", "leftmost", "right", "rightmost"):
            side = "left" if word.startswith("left") else "right"
        elif word in english.ORDINALS and (named or ones or at + 1 < head):
            ordinal = english.ORDINALS[word]
        elif not (token.has("FN") or word in _PORTIONS or word in _NOT_THINGS or names[at]):
            states = [s for s in vocabulary.states.get(word, ()) if len(s.words) == 1 and s.fits(context)]
            qualities.append(states[0].name if states and word not in english.COLOURS else word)
    if named:
        name = named[-1][1]
        main = Mention(name, said, relation, (*qualities, *label), side, ordinal)
        others = dict.fromkeys(other for _, other in named if other != name)
        return [main, *(Mention(o, said, "in" if o in vocabulary.places else "with") for o in others)]
    said_of_it = [each.word in english.COLOURS for each in phrase if each.word != "the"]
    by_colour = said_of_it == [True] and not (relation or phrase[0].word in vocabulary.states)
    if ones or by_colour or (phrase and all(t.word in english.PRONOUNS or t.word == "thing" for t in phrase)):
        qualities = [each for each in qualities if each != "thing"]
        return [Mention("", said, relation, (*qualities, *label), side, ordinal, pronoun=True)]
    nouns = [t for t in phrase if not t.has("FNAP") and t.word not in _NOT_THINGS and t.word not in _PORTIONS]
    if nouns or (side and relation):
        return [Mention("", said, relation, (*qualities, *label), side, ordinal)]
    return []


def attach_modifiers(mentions: Sequence[Mention], placing: bool, places: Set[str]) -> list[Mention]:
    """`the mug on the table` gains the quality `on table`, unless the table is where the mug is to go."""
    spots = [
        at for at, mention in enumerate(mentions) if mention.relation in ("in", "on", "to", "under", "near")
    ]
    solid = [at for at in spots if mentions[at].name not in places] or spots
    goal = next((at for at in spots if mentions[at].relation == "to"), solid[-1]) if placing and spots else -1
    attached = list(mentions)
    for at, mention in enumerate(mentions):  # `in the blue box, and the gloves in the yellow one`
        if mention.pronoun and mention.relation and english.COLOURS.intersection(mention.qualities):
            alike = (each for each in mentions[:at] if each.name and each.relation == mention.relation)
            if first := next((each for each in alike if english.COLOURS.intersection(each.qualities)), None):
                attached[at] = replace(mention, name=first.name)
    for at in range(1, len(mentions)):
        mention = mentions[at]
        if at != goal and mention.name and mention.relation in ("in", "on", "under", "near", "from"):
            host = attached[at - 1]
            attached[at - 1] = replace(
                host, qualities=(*host.qualities, f"{mention.relation} {mention.name}")
            )
    return attached
