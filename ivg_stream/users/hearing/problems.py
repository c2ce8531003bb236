"""Decides whether a statement tells of a problem."""

import re
from collections.abc import Sequence

from ivg_stream.users.hearing import english, grammar
from ivg_stream.users.hearing.patterns import Pattern
from ivg_stream.users.hearing.phrases import State, negated_places
from ivg_stream.users.hearing.tokens import Token, Tokens, says
from ivg_stream.users.hearing.vocabulary import Vocabulary

PERSON = Pattern("i | you | we | he | she | they then | (the|a) (user|cook|chef|person|man|woman) | someone")
_OVER = Pattern("""
    (was|were) _{0,3} (earlier|before|ago) | no longer | <C> (none|false) | (cleared|stopped) $
    | (has|have) (stopped|cleared|died)
    | (you|and) (cleaned|wiped|fixed|mopped|caught|tossed|threw|discarded|removed|handled)
    | (is|are) (gone|out now|under control|over $) | (has|have) passed $
    | (is|are|been) now? (solved|fixed|resolved|corrected)
    | (earlier|previously|initially) _{0,4} (was|were) | i (thought|feared|was (afraid|worried|concerned))
    | (was|were) $adv* (about|going|starting|beginning) to | (thankfully|luckily|fortunately)
    | you (noticed|spotted|rescued|prevented|were careful) | (is|are) $adv* (normal|expected)
    | you (almost|nearly) <DH> | would have (been|<D>) | (is|was) (very)? little (danger|risk|chance)
""")
_UNSURE = Pattern("""
    (can|could) not (quite|really)? (tell|see|read|make out|confirm|determine|say)
    | (hard|difficult|unable|impossible) to | not (sure|certain|clear|able)
    | too (blurry|dark|small|far) (for me)? to (see|tell|read|make) | blurry | out of (view|frame|focus)
""")
_WELL = Pattern("""
    well <D> | <DG> _{0,4} (?!as) _ well | <DG> well | just (right|in time) | on track | under control
    | (was|made) the right (call|move|choice|decision)
    | i like | way to go | not _{1,4} (better|more)
""")
_ODD = Pattern("""
    there (is|are) (a|an|some|something)? (lot of)? <UA>{1,3} (of <U>)? <G>? (in|on|under|around|inside
      |near|from) $det <T>
    | <T> $adv* (keeps|keep) <G>
    | (very|awfully|extremely|way|pretty|rather|a bit|a little|a lot|terribly|suspiciously|getting) <UA>
      (?!<T>)
    | <T> (is|are|has|have|does|do|did|will) not | <T> _? $aux $adv* (about|going) to
    | <T> (smells|smell|tastes|sounds|feels) | <T> (could|might|may) <V>
    | (the|that|your|those|this|these) _{0,4} <T> (is|are|looks|look|seems|seem|has|have) ($adv|been|<A>
      and)* (?!sitting|going|coming|looking|being|getting|doing|waiting|lying|standing|starting|beginning
      |turning|taking|working|holding|showing) (<U>|(?!<A>) <G>) (?!<TU>)
    | <T> _? (is|are|has|have) $adv* (starting|beginning|started|begun) to
    | <T> _? (is|are) $adv* (touching|leaning|pressed|trapped|caught|covered|full of|filled with|out of
      (?!the))
    | <T> (has|have) (got)? (a|an|some)? <AU>{1,3} (on|in|growing|inside|underneath)
    | <T> $aux (never|still not)
    | (on|against|near|beside) (a|the) (live|lit|hot|active|open|wet|slippery|dirty|naked) <TU>
    | (the|that|your|those|this|these) _{0,2} <T> <U>{1,2} (is|are|has|have) $adv* (<U>|(?!<A>|sitting
      |going|looking|being) <G>)
    | <T> (has|have) been _{1,5} (for|since) | <T> (has|have) (gone|turned|developed|come)
    | <T> _{0,2} (is|are) (making|giving|letting|putting) (a|an|off|out)
""")
_UNDER_WAY = Pattern("<T> (is|are) $adv* <G>")
_BENIGN = Pattern("""
    ready | done | there $ | along | soft | softening | resting | melting | melted | fluffy | juicy
    | crisp | aromatic | fragrant | even | uniform | temperature | ok | alright | enough | originated
    | invented | originally | actually | technically | usually | typically | often | popular | common
    | rich | source | nutritious | healthy | visible | melt | brown | soften | simmer | boil | heat up
    | warm | set | cook | sizzle | steam | thicken | come together | view | sight | need | steaming
    | warming | cooling | absorbing | absorbed | reducing | thickening | caramelizing | caramelising
    | crisping | preheating | setting | draining | marinating | assembled | complete | present
    | available | located | shiny | translucent | tender | plated | served | years | centuries
    | further | farther
""")
_NO_PRAISE = re.compile(r"^wrong | (good|spot|fine) (chance|of|bit)$")
_GENERAL = {
    "wrong": grammar.WRONG,
    "missing": grammar.MISSING,
    "again": grammar.AGAIN,
    "early": grammar.EARLY,
}
_BAD_IF_IT_LINGERS = english.words("sharp wet dry dark hard runny high full uncovered")
_PROMISE = Pattern("i (will|shall|am going to|can|am here|am (watching|keeping|monitoring))")


def is_praise(tokens: Sequence[Token]) -> bool:
    negated = negated_places(tokens)
    if (well := _WELL.find(tokens)) and not negated[well.start]:
        return True
    padded = ["", *(token.word for token in tokens), ""]
    hollow = [_NO_PRAISE.search(" ".join(padded[at : at + 3])) for at in range(len(tokens))]
    return any(token.has("P") and not (negated[at] or hollow[at]) for at, token in enumerate(tokens))


def is_unsure(tokens: Sequence[Token]) -> bool:
    return bool(_UNSURE.find(tokens) or _PROMISE.starts(tokens))


def is_remark(tokens: Tokens, states: Sequence[State], mark: str) -> bool:
    """Whether a statement points something out as odd, though it names no hazard that is known."""
    if PERSON.starts(tokens) or is_praise(tokens) or is_unsure(tokens) or _BENIGN.find(tokens):
        return False
    if any(token.has("U") and not token.word.isalpha() for token in tokens):
        return False  # It reads out a code.
    if any(state.negated or not (state.attributive or state.word in english.MILD) for state in states):
        return False
    if any(flag and token.has("H") for flag, token in zip(negated_places(tokens), tokens, strict=True)):
        return False
    return bool(_ODD.find(tokens) or (mark == "!" and _UNDER_WAY.find(tokens)))


def general_states(tokens: Sequence[Token]) -> list[str]:
    """Which of `wrong`, `missing`, `again` and `early` the words state."""
    negated = negated_places(tokens)
    found = [
        name for name, each in _GENERAL.items() if (span := each.find(tokens)) and not negated[span.start]
    ]
    if "missing" in found and "early" in found and not says(tokens, "soon", "early", "order"):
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
        elif hazard and not (praise and (state.attributive or is_praise(tokens[:3]) or tokens[-1].has("P"))):
            return True
    if praise:
        return False
    if set(general) - {"again"} or (general and grammar.TWICE.find(tokens)):
        return True
    if grammar.NOT_WELL.find(tokens) or ((span := grammar.TROUBLE.find(tokens)) and not negated[span.start]):
        return True
    if grammar.NOT_A_THREAT.find(tokens):
        return False
    acting = PERSON.starts(tokens) > 0
    for at, token in enumerate(tokens):
        harmless = token.word in ("slip", "slips") or (
            acting and vocabulary.lemmas.get(token.word) in vocabulary.verbs
        )
        hazard = (token.has("H") and not harmless) or (
            lingers and token.word in _BAD_IF_IT_LINGERS and at > 1
        )
        if hazard and not negated[at]:
            return True
    return False
