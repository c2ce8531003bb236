"""What a statement or question suggests about its subject without saying it outright.

`The cheese is still waiting` reminds a cook who has skipped it, and is no false alarm to one who has not.
"""

import re

from msgspec.structs import replace

from ivg_stream.users.hearing.english import COLOURS
from ivg_stream.users.hearing.protocol import Clause
from ivg_stream.worlds.language import Intent
from ivg_stream.worlds.meanings import AFTERWARDS, DUE, FINE, LATER, PAST, WRONG_PLACE, WRONG_THING

_WRONG = r"\b(?:wrong|incorrect|not (?:\w+ )?the (?:right|correct)) "
_PLACES = "place|spot|room|way|direction|page|screen|menu|section|appliance|station|surface|shelf|location"
_ELSEWHERE = re.compile(
    rf"{_WRONG}(?:{_PLACES})\b|\bnot (?:\w+ ){{0,3}}(?:there|here|that way|where)\b(?! yet)|\bother way\b"
)
_ANOTHER = re.compile(
    rf"{_WRONG}(?!with|there|here|now|again|and|so|but|order|time)\w|\bnot (?:the|that) one\b"
)
_REASSURES = re.compile(
    r"\b(?:not|no|nothing|never)\b.*\b(?:problem|wrong|issue|worry|hurt|harm|matters?|bad|mind|mistake|important"
    r"|essential|deal|sure|certain|tell|notice)\b|\b(?:fine|optional|okay|anyway)\b"
    r"|\b(?:not|nothing is) (?:missed|missing|skipped|forgotten)\b"
)
_SPELLING = re.compile(
    r"\b(?:the|an?|that) [b-z] (?:to|for|should|instead|not)\b"
    r"|\b(?:should be|hit|typed|pressed) an? [b-z]\b(?!-)"
    r"|\b(?:digits?|letters?|characters?)\b.*\b(?:swapped|mixed|wrong|backwards|reversed|switched|order)\b"
    r"|\b(?:swapped|mixed up|reversed|switched|transposed) (?:\w+ ){0,3}(?:digits|letters|characters)\b"
    r"|\byou(?:'ve| have)? (?:typed|entered|wrote) .*\b(?:instead of|rather than|not)\b"
)
_OWN_AFFAIRS = re.compile(r"\W*i(?:'m still| am still|'ll| will| have not| ca not| can not)\b(?!.*\byou)")
_REASON = re.compile(r"(?:since|because|as) (?:that|it|you|we)\b")
_FOR_LATER = re.compile(r"(?!.*\b(?:now|first|not later)\b).*\b(?:later|eventually)\b")
_AFTERWARDS = re.compile(
    r"\W*(?:and )?(?:then|next(?! to)|finally|afterwards|after (?:that|this|those|these))\b"
)
_ONCE_MORE = re.compile(r"\b(?:again|more|another|a second)\b")
_ALL_THE_REST = re.compile(
    r"\b(?:(?:any|every)thing else|any other|(?:any|no) more \w+|the (?:others|rest|other \w+s))\b"
)
_ALL_THAT_IS_LEFT = r"\b(?:only|just)\b.*(?<!the )(?<!your )\b(?:left|remain\w*|to go)\b|\bone more\b"
_CODE = re.compile(r"\b[a-z]+\d+\b")
"""A password is no word of any lexicon."""
_COLOUR = re.compile("|".join(sorted(COLOURS)))
_HINTS = {
    "missing": _ALL_THAT_IS_LEFT
    + r"|^(?!.*\b(?:already|later|last|after)\b).*\b(?:still|yet|never|next|first|before|past|over|waiting"
    r"|remains?|(?<!the )(?<!ing )(?<!nts )(?<!ces )left|short(?=\W*$)|only (?:\w+ )?(?:one|two|three|four|five)|behind"
    r"|forg[eo]t\w*|skip\w*|miss\w*|no|not|without|needs?|wants?|the one|really|actually"
    r"|instead|meant|supposed|what about|where (?:is|are)|(?:did|have) you|is the \w+ (?:on|in))\b",
    "again": r"\b(?:already|once|twice|second|double|again|enough|earlier|ago|just now|you(?:'ve)? just \w+ed"
    r"|you(?:'ve| have) (?:used|added|done|had))\b",
    "wrong": r"\b(?:not|no|never|nothing|different|ruin\w*|spoil\w*|oops|whoops|stray|extra|out of place"
    r"|other way)\b(?!.* yet)",
    DUE: _ALL_THAT_IS_LEFT
    + r"|^(?!.*\b(?:not|no|never|already|later|after|was|were|done)\b).*\b(?:next|now|first|then|finally|turn)\b",
}
_PATTERNS = {state: re.compile(pattern) for state, pattern in _HINTS.items()}


def with_hints(intent: Intent, clause: Clause) -> Intent:
    if LATER in intent.hints:
        return intent
    text = re.sub(r"n't\b", " not", clause.text.lower().replace("’", "'")).replace("'s ", " is ")
    if _SPELLING.search(text):
        return Intent("warn", states=("misspelled",))
    if _REASON.match(text) and not _adds_something(intent):
        return Intent("inform")  # `since that comes next`
    if intent.act == "do" and _FOR_LATER.match(text) and not (intent.condition and intent.condition.states):
        return Intent(
            "inform", mentions=tuple(replace(m, relation="for") for m in intent.mentions), hints=(LATER,)
        )
    if intent.act == "do":
        unnamed = intent.mentions and all(
            each.pronoun and not (each.name or each.side) for each in intent.mentions
        )
        if unnamed and clause.more and not (intent.verb or _COLOUR.search(text)):
            return replace(intent, act="inform")  # `Last one:` only leads up to the instruction.
        again = ("again",) * bool(_ONCE_MORE.search(text))
        code = _CODE.search(" ".join(each.words for each in intent.mentions if not each.name))
        onward = (AFTERWARDS,) * bool(_AFTERWARDS.match(text))
        return replace(intent, hints=again + onward, value=intent.value or (code[0] if code else ""))
    if intent.act == "avoid" and _ALL_THE_REST.search(text):
        return replace(intent, states=(*intent.states, "extra"))  # It forbids no step of the task.
    if _OWN_AFFAIRS.match(text):
        return replace(intent, act="inform", states=()) if intent.act == "warn" else intent
    if _REASSURES.search(text) and "wrong" not in intent.states:
        return replace(intent, hints=(FINE,) * (intent.act == "inform" and "sure" not in text))
    # `The wrong page` and `the wrong one` say what to look at, where a bare `that's wrong` does not.
    elsewhere = _ELSEWHERE.search(text) and "early" not in intent.states
    if elsewhere and (
        intent.act == "warn" or (intent.act == "avoid" and not (intent.objects or intent.verb))
    ):
        intent = replace(intent, act="warn", states=(*dict.fromkeys((*intent.states, "wrong")), WRONG_PLACE))
    elif "wrong" in intent.states and _ANOTHER.search(text):
        intent = replace(intent, states=(*intent.states, WRONG_THING))
    if intent.act not in ("warn", "inform", "ask"):
        return intent
    hints = [
        state for state, pattern in _PATTERNS.items() if pattern.search(text) and state not in intent.states
    ]
    if intent.act == "ask":
        hints = [state for state in hints if state in ("missing", "again")]
    elif "wrong" in hints and not (intent.states or intent.denied):
        pointing = any(each.pronoun for each in intent.mentions) or re.search(r"\b(?:any|one)\W*$", text)
        hints += [WRONG_PLACE] if elsewhere else [WRONG_THING] * bool(pointing)
    hints += intent.hints
    hints += [PAST] * bool(clause.more and re.search(r"\b(?:was|were|had|used to)\b", text))
    code = _CODE.search(text)
    return replace(intent, hints=tuple(hints), value=intent.value or (code[0] if code else ""))


def _adds_something(intent: Intent) -> bool:
    return (
        bool(intent.states)
        or intent.act in ("warn", "avoid")
        or any(each.name and not each.pronoun for each in intent.mentions)
    )
