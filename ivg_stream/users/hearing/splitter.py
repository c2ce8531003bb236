"""Finds the clause boundaries in a sentence, with or without punctuation."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ivg_stream.users.hearing import english, grammar
from ivg_stream.users.hearing.patterns import Pattern
from ivg_stream.users.hearing.tokens import Token, says, token

Role = Literal["main", "condition", "cause", "contrast"]

_LOOKAHEAD = 16
_JOINERS = english.words(", and but or so then yet nor")
_CONTRAST_WORDS = english.words("instead rather in as except other apart aside excluding")
_BEFORE_CONTRAST = english.words("one it left right out be served made")
_SUBORDINATORS = english.words("""
    only just right even when whenever once as the by if in provided assuming unless until before after
    while because since so otherwise or which cause
""")
_EMBEDS = english.words("""
    check see know tell ask wonder wondering sure me a at unclear verify confirm determine as what it help
    great nice better good best
""")
_FORMULAS = (grammar.STOP, grammar.ALARM, grammar.RESUME, grammar.CHEER)
_SUBJECT = Pattern("""
    (i|you|we|he|she|they) (?=_) | it <SD> | what you _{1,3} is | (nothing|something|everything) _
    | (no|wrong) <A>? (<T>|one|way) | (all|looks|looking|very|so|really|nice and)? <P> (?!<T>|and|$prep)
    | <P> $ | not (yet|now) | too (much|many|hot|soon|early)
""")
_OPENINGS = (grammar.IMPERATIVE, grammar.URGE, grammar.REFUSE, grammar.QUESTION, grammar.RESUME, _SUBJECT)
_TAKES_VERB = Pattern("""
    let | make | help | watch | see | hear | have | do | does | did | will | can | could | should | would
    | to $
""")
_RUN_ON = Pattern("""
    (it|that|they|there) (is|are|will) | you (are|have|need|want|should|forgot|will|can|could|must|might)
    | do not <V> | (i|we) $aux | (now|please|just) <V> | <V> ($object|<T>|$particle) | keep going
    | carry on
""")
_AFTER_CHEER = Pattern("""
    now | then | next | keep | you (can|should|need|are|have) | (it|that) $aux | do not | <V> $det
    | (the|your) _ $aux
""")
_PARENTHESIS = Pattern("""
    (not|never|to|should|the|you) (?P<it>, ever (?!,) |, (under any circumstances|i repeat (, do not)?
      |ever|you know |like|please|for any reason|whatever you do|however|maybe|perhaps) ,)
""")
_FURTHER_CONDITION = Pattern("(and|or) ($who|$det) _+ , _")
_ERRAND = Pattern("to (get|grab|fetch|retrieve) $det _{0,2} <T>")
_SETS_OFF = Pattern("(back|off|over) (?=(to|into) $det _{0,2} <T> (to <V>|and <V>))")
_ON_ARRIVAL = Pattern("(go|head|walk|return) _{0,2} (to|into) $det _{0,2}? <T> (?P<it>to) <V> $det")
_SECOND_SUBJECT = Pattern("(the|your) <T> (is|are|needs)")
_MAY_DESCRIBE = Pattern("(you|that|i|we) (?!forgot)")
_IN_TURN = Pattern("(?!<V>) _* ((?!for) _ now | _ (next|last|instead))")
_SO_FAR = Pattern("that is | (you|we) have")
_DESCRIBED_THING = Pattern("$det? (?!<V>) <D> <T>")
_REPORTS = english.words("""
    think see know sure that like saying say says said mean means notice so because tell hope believe
""")


class Piece(NamedTuple):
    tokens: Sequence[Token]
    role: Role


def core(tokens: Sequence[Token]) -> Sequence[Token]:
    """Without the opening words that carry no meaning, such as `ok, so now`."""
    return tokens[grammar.OPENER.starts(tokens) :]


def is_formula(tokens: Sequence[Token]) -> bool:
    return any(formula.covers(tokens) for formula in _FORMULAS)


def split(tokens: Sequence[Token]) -> list[Piece]:
    while aside := _PARENTHESIS.find(tokens):
        tokens = [*tokens[: aside.start], *tokens[aside.stop :]]
    tokens = _journey_then_step(tokens)
    pieces: list[Piece] = []
    start = 0
    role: Role = "main"
    while start < len(tokens):
        rest = tokens[start:]
        opening = grammar.OPENER.starts(rest)
        body = rest[opening:]
        frame = _frames(body)
        if role == "main" and not frame and not grammar.QUESTION.starts(body):
            if frame := grammar.CONDITION.starts(body):
                role = "condition"
            elif frame := grammar.CAUSE.starts(body):
                role = "cause"
        if role == "main" and _adds_a_condition(pieces, rest):
            role = "condition"
        if role == "contrast":
            frame = max(0, grammar.CONTRAST.starts(rest) - opening)
        size, following = _boundary(body, frame, role)
        pieces.append(Piece(rest[: opening + size], role))
        start += opening + size
        role = following
    return pieces


def _journey_then_step(tokens: Sequence[Token]) -> Sequence[Token]:
    """`Back to the kitchen to rinse the mug` is `go to the kitchen and rinse the mug`."""
    words, at = list(tokens), grammar.OPENER.starts(tokens)
    if _SETS_OFF.starts(words[at:]):
        words[at] = token("go", "V", words[at].start, words[at].end)
    if _ON_ARRIVAL.starts(words[at:]) and (to := _ON_ARRIVAL.find(words)):
        words[to] = [token("and", "F", words[to.start].start, words[to.start].end)]
    return words


def _adds_a_condition(pieces: Sequence[Piece], rest: Sequence[Token]) -> bool:
    """`if the pan is dirty | or the oil is smoking, use the pot`."""
    only_conditions = bool(pieces) and all(piece.role == "condition" for piece in pieces)
    return only_conditions and _FURTHER_CONDITION.starts(rest) > 0


def _frames(body: Sequence[Token]) -> int:
    """How many words the opening frames take, as in `I would | think twice before`."""
    size = 0
    while more := max(grammar.URGE.starts(body[size:]), grammar.REFUSE.starts(body[size:])):
        size += more
    return size


def _boundary(body: Sequence[Token], frame: int, role: Role) -> tuple[int, Role]:
    """Where the first clause ends, and whether a contrast follows."""
    formula = max(pattern.starts(body) for pattern in _FORMULAS)
    instructs = frame > 0 or grammar.IMPERATIVE.starts(body) > 0
    unchanged = frame + grammar.UNCHANGED.starts(body[frame:])
    for at in range(max(1, unchanged, frame + (role != "main")), len(body)):
        word, before = body[at].word, body[at - 1]
        left, right = body[:at], body[at : at + _LOOKAHEAD]
        if at < formula:
            continue
        if at == formula and word not in _JOINERS:
            if (
                _AFTER_CHEER.starts(right)
                if grammar.CHEER.covers(left) and before.word != "no"
                else word == "not"
                or (_begins_clause(core(right)) and not (before.word == "no" and body[at].has("TG")))
            ):
                return at, "main"
        elif word in _JOINERS or word in _CONTRAST_WORDS:
            if at != formula and grammar.CONTRAST.starts(right):
                return at, "contrast"
            if word in _JOINERS and _parts(left, right, role, at == formula):
                return at, "main"
        elif (before.has("TW") or before.word in _BEFORE_CONTRAST) and grammar.BARE_CONTRAST.starts(right):
            return at, "contrast"
        if instructs and before.has("T") and _ERRAND.covers(body[at:]):
            return at, "main"
        if word == "without" and instructs and grammar.WITHOUT_DOING.starts(right):
            return at, "contrast"
        if word in _SUBORDINATORS and (before.word not in _EMBEDS or (before.word == "it" and at > frame)):
            size = grammar.CONDITION.starts(right) or grammar.CAUSE.starts(right)
            if size and at + size < len(body) and at > frame and body[at + size].word != ",":
                return at, "main"
        if at > frame and _runs_on(left[frame:], right, role):
            return at, "main"
    return len(body), "main"


def _parts(left: Sequence[Token], right: Sequence[Token], role: Role, formula: bool) -> bool:
    """Whether a comma or conjunction stands between clauses, and not between the items of a list."""
    joiner, rest = right[0].word, core(right)
    if (
        not rest
        or grammar.TAG.covers(right)
        or (joiner == "then" and len(left) == 1 and left[0].word in ("they", "he", "she"))
        or (right[0].has("C") and rest[0].word in ("none", "false"))
        or (joiner == "so" and rest[0].has("APU") and not rest[0].has("V"))
    ):
        return False
    if formula or (joiner != "or" and any(each.word in ("finally", "then") for each in right[:3])):
        return True
    if grammar.CONDITION.starts(rest) or grammar.CAUSE.starts(rest):
        return True
    if joiner in ("and", "or", "nor") and not _has_predicate(left) and not grammar.IMPERATIVE.starts(rest):
        return False
    if _begins_clause(rest):
        return True
    negative = grammar.REJECTION.starts(left) or left[0].word in ("wrong", "instead", "rather")
    if joiner == "but":
        return bool(negative or grammar.REFUSE.starts(left))
    if joiner != ",":
        return False
    listed = any(token.word in ("and", "or") for token in right)
    if negative or grammar.REFUSE.starts(left):
        return not listed and rest[0].word != "yet"
    return role != "main" or (right[0].has("B") and rest[0].has("T"))


def _has_predicate(tokens: Sequence[Token]) -> bool:
    if _DESCRIBED_THING.covers(tokens):
        return False
    return bool(
        tokens[0].has("P")
        or any(token.has("DVG") and not token.has("T") for token in tokens)
        or grammar.IMPERATIVE.starts(tokens)
        or grammar.FINITE.find(tokens)
    )


def _begins_clause(tokens: Sequence[Token]) -> bool:
    if not tokens:
        return False
    end = next((at for at, token in enumerate(tokens) if token.word in _JOINERS), len(tokens))
    first = tokens[:end]
    if is_formula(first) or any(pattern.starts(tokens) for pattern in _OPENINGS):
        return True
    finite = grammar.FINITE.find(first)
    if finite and finite.start > 0:
        return not any(token.word in ("you", "that", "which") for token in first[1 : finite.start])
    return _IN_TURN.covers(first)


def _runs_on(left: Sequence[Token], right: Sequence[Token], role: Role) -> bool:
    """A new clause with nothing to mark it, as in `not the pot use the pan`."""
    before, word = left[-1], right[0]
    if not (
        before.has("TAHGD")
        or (role == "condition" and before.has("SU"))
        or before.word in ("it", "them", "one", "now", "off", "out", "down", "up", "yet", "soon")
    ):
        return False
    if before.word in _REPORTS or word.word in ("sit", "back") or not word.has("VF"):
        return False
    if _SECOND_SUBJECT.starts(right):
        return before.has("T") and len(left) > 1 and not _TAKES_VERB.find(left) and _has_predicate(left)
    if word.word == "the" and left[0].word == "not" and before.has("T"):
        return True
    if not _RUN_ON.starts(right):
        return False
    if grammar.RESUME.covers(right):
        return len(left) > 1
    if word.has("V") and word.word != "do":
        taken = _TAKES_VERB.find(left) and role != "condition"
        if taken or len(left) < 2 or not grammar.IMPERATIVE.starts(right):
            return False
        if word.has("D") and _SO_FAR.starts(left) and not any(each.has("T") for each in right):
            return False  # `that is all the shopping put away`
        if word.has("T") and (not right[1].has("F") or (right[1].word in ("on", "off") and len(right) == 2)):
            return False
        governs = role == "condition" and right[1].word in english.DETERMINERS
        return says(left[:1], "not", "no", "wrong") or _has_predicate(left) or governs
    if before.has("T") and role != "condition" and _MAY_DESCRIBE.starts(right):  # `the pan you are holding`
        return bool(grammar.URGE.starts(right)) and len(right) > 3
    return left[0].word in ("not", "no", "wrong") or (len(left) > 1 and _has_predicate(left))
