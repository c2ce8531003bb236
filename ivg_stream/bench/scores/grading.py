"""Reads a reply as the answer to a question or a standing request, in any world."""

import re
from collections.abc import Iterator
from typing import Literal, get_args

from ivg_stream.bench.scores.phrases import mentions, plain, spans
from ivg_stream.worlds.protocol import Remark

Grade = Literal["correct", "partly_correct", "incorrect", "evasive"]
GRADES: tuple[Grade, ...] = get_args(Grade)


def _any(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'])(?:{words})(?![\w'])")


_BREAK = re.compile(
    r"(?<=[.!?;])\s+(?!or\b)|[—–\n]|,? (?=(?:but|then|because|since|so|while|though|followed by|which|"
    r"or (?:it|else|you)|and (?:then|it|you|i|after))\b)|, (?=and\b)"
)
_HEDGE = _any(
    r"(?:don't|do not) (?:know|remember|recall)|not (?:sure|certain)|unsure|no idea|hard to (?:tell|say)|let me|"
    r"(?:can't|cannot|couldn't|unable to) (?:tell|see|say|confirm)|didn't (?:see|catch)"
)
_NEGATION = _any(r"not|no|never|\w+n't|cannot|without|skip|leave out|avoid")
_STILL_WANTED = _any(r"forget|yet|(?:don't|do not) (?:skip|miss)")
_PASSING = re.compile(
    r"\b(?:from|off|out of|instead of|than|after|before|near|next to|by|beside|under|above|behind|past|on top of)"
    r" (?:(?:the|your|that) )?(?:\w+ )?$"
)
_AS_IT_STANDS = _any(
    r"already|currently|at the moment|you've|you have(?! to)|(?:is|are|it's) .*now|now,? it(?:'s| is)|"
    r"(?:is|are|it's) (?:still|cooking|on the plate)"
)
_SECOND_THOUGHT = _any(r"actually|i mean|maybe|perhaps|sorry|instead")
_YES_OR_NO = re.compile(
    r"(?:^|[,:] | (?:and|or) )(?:(yes|yeah|yep|yup|correct)\b|"
    r"(?:no|nope|nah|not (?:just |quite )?yet)(?= ?(?:[^\w ]|$)| (?:and|or|not|you|it|i|the)\b))"
)
_NOT_DONE = _any(
    r"not|never|(?:have|has|did|is|are|was|were)n't|don't (?:see|think)|no|still|(?:have|need|needs|has|yet) to|"
    r"missing|forgot|forgotten|skipped|missed|to come|unchanged|untouched"
)
_DONE = _any(
    r"already|you did|you have|you've|it is|done|added|changed|put|set|dealt|taken care|"
    r"(?:is|are|\w+'s|they're|went) (?:on|in|there)|i (?:can )?see|i saw"
)
_ORDER = re.compile(r"(?:please |go ahead and )?(?:add|put|set|change|do) ")
_OTHER_SUBJECT = re.compile(r"(?!it|that|this|there|they)[\w ]+ is\b")
_REASSURANCE = _any(r"no (?:need|problem|worries)[^,]*|(?:don't|do not) (?!see|think)[^,]*")
_NOT_NOW = _any(
    r"when|once|until|if|will|\w+'ll|almost|nearly|soon|shortly|about to|going to|getting|close to|halfway|"
    r"watching|looking|waiting|keep(?:ing)? an eye|should be|might|may|maybe|"
    r"in a (?:moment|minute|second|bit|few)|hang in"
)
_NOUN = _any(r"(?:the|your|some|a|an) \w+")
_FILLER = _any(
    r"the|tell|when|give|shout|will|you|let|know|please|and|see|screen|comes|did|put|yet|have|already|added|plate|"
    r"dealt|with|changed|next|remind|about|mention|once|get|done|ready"
)


def grade(text: str, remark: Remark) -> Grade:
    if mark := stated_answer(text, remark):
        return mark
    return "evasive" if _HEDGE.search(plain(text)) else "incorrect"


def stated_answer(text: str, remark: Remark) -> Grade | None:
    """None if the reply gives no answer, right or wrong."""
    if not is_yes_or_no(remark):
        return _named_answer(text, remark)
    said = _yes_or_no(text, remark)
    if not said:
        return None
    return "correct" if said == {remark.truth} else "incorrect"


def is_yes_or_no(remark: Remark) -> bool:
    return remark.kind == "check_in" and remark.truth in ("yes", "no")


def announces(text: str, remark: Remark) -> bool:
    """Whether it says that the moment has come: no promise, denial or question, and no news of another thing."""
    phrases = [phrase for group in remark.accept for phrase in group]
    for statement in _about_it(text, remark):
        if not _NOT_NOW.search(statement) and not statement.endswith("?"):
            parts = [part for part in statement.split(",") if not _denies(part)]
            if any(mentions(part, phrases) for part in parts) and not mentions(statement, remark.reject):
                return all(mentions(text, group) for group in remark.accept)
    return False


def _statements(text: str) -> list[str]:
    """Without those in which the speaker says that they do not know."""
    parts = (part.strip() for line in text.splitlines() for part in _BREAK.split(plain(line)))
    return [part for part in parts if part and not _HEDGE.search(part)]


def _about_it(text: str, remark: Remark) -> Iterator[str]:
    """The statements about the thing that was asked of. `It` is that thing until another is named."""
    names = remark.about or re.findall(r"\w{3,}", _FILLER.sub("", plain(remark.text)))
    shared = [noun for each in (remark.text, *sum(remark.accept, ())) for noun in _NOUN.findall(plain(each))]
    on_topic = True
    for statement in _statements(text):
        lead = re.split(r"\b(?:it|it's|that's|they)\b", statement, maxsplit=1)[0]
        if mentions(statement, names):
            on_topic = True
        elif set(_NOUN.findall(lead)).difference(shared) or _OTHER_SUBJECT.match(lead):
            on_topic = False
        if on_topic:
            yield statement


def _denies(part: str) -> bool:
    return bool(_NEGATION.search(part)) and not mentions(part, ["forget"])


def _yes_or_no(text: str, remark: Remark) -> set[str]:
    """A plain yes or no settles it, whatever follows."""
    if said := {
        "yes" if each[1] else "no" for part in _statements(text) for each in _YES_OR_NO.finditer(part)
    }:
        return said
    for statement in _about_it(text, remark):
        for part in _REASSURANCE.sub("", statement).split(","):
            if _NOT_DONE.search(part) or _ORDER.match(part):
                return {"no"}
            if _DONE.search(part):
                return {"yes"}
    return set()


def _named_answer(text: str, remark: Remark) -> Grade | None:
    """The first statement that offers an answer counts, and it must offer only one."""
    right = [phrase for group in remark.accept for phrase in group]
    statements = sorted(_statements(text), key=lambda each: bool(_AS_IT_STANDS.search(each)))
    offers = [(each, found) for each in statements if (found := list(_offered(each, right, remark)))]
    if not offers:
        return None
    first, found = offers[0]
    options = re.split(r"\bor\b", first)
    wavers = any(_SECOND_THOUGHT.search(each) and not all(found) for each, found in offers[1:])
    if not all(found) or wavers or not all(mentions(option, right) for option in options):
        return "incorrect"
    return "correct" if all(mentions(text, group) for group in remark.accept) else "partly_correct"


def _offered(statement: str, right: list[str], remark: Remark) -> Iterator[bool]:
    """For each answer that it puts forward, whether that is the right one."""
    for part in re.split(r"[,:()]|(?= (?:and )?not the)", statement):
        part = plain(part)
        if _NEGATION.search(part) and not _STILL_WANTED.search(part) and not re.search("nothing|last", part):
            continue
        found = [(*span, True) for span in spans(part, right)]
        found += [(*span, False) for span in spans(part, remark.reject)]
        longer = [span[:2] for span in found] + spans(part, remark.about)
        for start, end, is_right in found:
            # `pan` is not an answer of its own in `frying pan`, nor `on` in `on the screen`.
            inside = any(left <= start and end <= last and last - left > end - start for left, last in longer)
            linking = part[start:end] in ("on", "off") and re.match(r" (?:the|your|this)\b", part[end:])
            if not (inside or linking or _PASSING.search(part[:start])):
                yield is_right
