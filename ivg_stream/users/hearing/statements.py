"""Decides whether a statement warns, merely informs, or says nothing usable."""

from collections.abc import Sequence

from ivg_stream.users.hearing import english, grammar
from ivg_stream.users.hearing.patterns import Pattern
from ivg_stream.users.hearing.phrases import State, negated_places
from ivg_stream.users.hearing.tokens import Token
from ivg_stream.users.hearing.vocabulary import Vocabulary

PERSON = Pattern("i | you | we | he | she | (the|a) (user|cook|chef|person|man|woman) | someone")
_OVER = Pattern("""
    (was|were) _{0,3} (earlier|before|ago) | no longer | (has|have) (stopped|cleared|died)
    | (you|and) (cleaned|wiped|fixed|mopped|caught|tossed|threw|discarded|removed|handled)
    | (is|are) (gone|out now|under control|over $)
""")
_UNSURE = Pattern("""
    (can|could) not (quite|really)? (tell|see|read|make out|confirm|determine|say)
    | (hard|difficult|unable|impossible) to | not (sure|certain|clear|able)
    | too (blurry|dark|small|far) (for me)? to (see|tell|read|make) | blurry | out of (view|frame|focus)
""")
_PROMISE = Pattern("i (will|shall|am going to|can|am here|am (watching|keeping|monitoring))")


def is_praise(tokens: Sequence[Token]) -> bool:
    negated = negated_places(tokens)
    return any(
        token.has("P")
        and not negated[at]
        and not (
            at + 1 < len(tokens)
            and token.word in ("good", "spot", "fine")
            and tokens[at + 1].word in ("chance", "of", "bit")
        )
        for at, token in enumerate(tokens)
    )


def is_unsure(tokens: Sequence[Token]) -> bool:
    return bool(_UNSURE.find(tokens) or _PROMISE.starts(tokens))


def general_states(tokens: Sequence[Token]) -> list[str]:
    """Which of `wrong`, `missing`, `again` and `early` the words state."""
    negated = negated_places(tokens)
    found = []
    for name, pattern in (
        ("wrong", grammar.WRONG),
        ("missing", grammar.MISSING),
        ("again", grammar.AGAIN),
        ("early", grammar.EARLY),
    ):
        if (span := pattern.find(tokens)) and not negated[span.start]:
            found.append(name)
    if (
        "missing" in found
        and "early" in found
        and not any(t.word in ("soon", "early", "order") for t in tokens)
    ):
        found.remove("early")  # `you haven't added it yet`
    return found


def is_problem(
    tokens: Sequence[Token], states: Sequence[State], general: Sequence[str], vocabulary: Vocabulary
) -> bool:
    if is_unsure(tokens) or _OVER.find(tokens):
        return False
    negated = negated_places(tokens)
    praise = is_praise(tokens)
    lingers = grammar.LINGERS.find(tokens) is not None
    for state in states:
        if state.negated:
            continue
        hazard = state.name in vocabulary.hazards
        if state.word in english.MILD or state.word in ("lit", "brown"):
            if not praise and not state.attributive and (hazard or (lingers and state.word in english.MILD)):
                return True
        elif hazard and not (praise and (state.attributive or tokens[0].has("P") or tokens[-1].has("P"))):
            return True
    if praise:
        return False
    if {"wrong", "missing", "early"}.intersection(general) or (
        "again" in general and grammar.TWICE.find(tokens)
    ):
        return True
    if grammar.NOT_WELL.find(tokens) or ((span := grammar.TROUBLE.find(tokens)) and not negated[span.start]):
        return True
    if grammar.NOT_A_THREAT.find(tokens):
        return False
    acting = PERSON.starts(tokens) > 0
    return any(
        not negated[at]
        and (
            (
                token.has("H")
                and not token.has("T")
                and not (acting and vocabulary.lemmas.get(token.word) in vocabulary.verbs)
            )
            or (
                lingers
                and token.word
                in ("sharp", "wet", "dry", "dark", "hard", "runny", "high", "full", "uncovered")
                and at > 1
            )
        )
        for at, token in enumerate(tokens)
    )
