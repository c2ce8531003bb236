"""Reads directions, amounts, and the values to be typed or chosen."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ivg_stream.users.hearing import english
from ivg_stream.users.hearing.patterns import Pattern
from ivg_stream.users.hearing.tokens import Token

_UNITS = {
    word: (unit, scale)
    for unit, scale, spellings in [
        ("step", 1.0, "step steps pace paces stride strides"),
        ("m", 1.0, "m meter meters metre metres"),
        ("m", 0.01, "cm centimeter centimeters centimetre centimetres"),
        ("m", 0.3048, "foot feet ft"),
        ("m", 0.9144, "yard yards"),
        ("degree", 1.0, "degree degrees deg"),
        ("oclock", 1.0, "oclock clock"),
        ("percent", 1.0, "percent"),
        ("s", 1.0, "s sec secs second seconds"),
        ("s", 60.0, "min mins minute minutes"),
        ("s", 3600.0, "hour hours"),
    ]
    for word in spellings.split()
}
_BETWEEN = english.words("a an of more small big short little full good extra o or so another quick")
_DIRECTIONS = {
    "left": "left",
    "counterclockwise": "left",
    "anticlockwise": "left",
    "right": "right",
    "clockwise": "right",
    "forward": "forward",
    "forwards": "forward",
    "ahead": "forward",
    "straight": "forward",
    "back": "back",
    "backward": "back",
    "backwards": "back",
    "around": "around",
    "round": "around",
    "up": "up",
    "upward": "up",
    "upwards": "up",
    "down": "down",
    "downward": "down",
    "downwards": "down",
}
_NOT_A_DIRECTION = Pattern("""
    right (now|away|there|here|next|in|on|at|by|after|before|into|onto)
    | straight (away|into|onto|in|on|to) | (around|round) <N> | (left|right) (<T>|one)
""")
_POINTING = Pattern("""
    (point|points|pointing|face|faces|facing|arrow) (it|the arrow)? (is|goes|(should|must) (be|go))?
    ((to|towards|toward|on) (the|your)?)? (?P<it>(left|right))
""")
_OTHER_WAY = Pattern("(other|opposite) (way|direction)")
_TYPED = Pattern("""
    (type|enter|write|input|key|search|name|call|rename) (in|for|it (to|as|in)?|out)? (the (word|text|name|password
      |code|number))? ((<L>|again)? ,)? (?!in|into|on|the|your|it) (?P<it>_+?) ((in|into|as|for|on) (the|your|that) _*
    | (in|into) _* | there | here | now | please | instead)? $
""")
_SET = Pattern("""
    ((set|change|adjust|switch|rename|update|correct) (?!to) _+? (to|as) | replace _+? with)
    (?P<it>(?!the|your) _+?) (now|please|instead)? $
""")
_TURNS = (
    (Pattern("quarter (of a)? turn"), 90.0),
    (Pattern("half a? turn"), 180.0),
    (
        Pattern("(turn|rotate|veer|bear|pivot) (?!_* <N>) _{0,4} (slightly|little|bit|touch|tad) _{0,3} $"),
        20.0,
    ),
)
_QUOTED = re.compile(r""""([^"\n]{1,80})"|(?<!\w)'([^'\n]{1,80})'(?!\w)""")
_DICTATED = re.compile(r"""\b(?:password|code|name)(?: is|:|, it's| should be) "?([^\s"]*[^\s".,!])""", re.I)
_LABEL = re.compile(r"(?:labell?ed|marked|called|named|titled|says|saying|reads)\W*$", re.I)


class Amount(NamedTuple):
    amount: float = 0
    unit: str = ""
    places: frozenset[int] = frozenset()


def find_amount(tokens: Sequence[Token]) -> Amount:
    """The first number with a unit, or else the first bare one."""
    if turn := next((degrees for pattern, degrees in _TURNS if pattern.find(tokens)), 0):
        return Amount(turn, "degree")
    bare = Amount()
    for at, token in enumerate(tokens):
        article = token.word in ("a", "an", "another")
        if not (token.has("N") or article) or (token.word.isdigit() and token.has("T")):
            continue
        number = 1.0 if article else english.NUMBERS.get(token.word) or _number(token.word)
        end = at + 1
        while not article and end < len(tokens) and tokens[end].word in english.NUMBERS and number >= 1:
            extra = english.NUMBERS[tokens[end].word]
            number = number * extra if extra == 100 else number + extra if number >= 20 else number
            end += 1
        if [each.word for each in tokens[end : end + 3]] == ["and", "a", "half"]:
            number, end = number + 0.5, end + 3
        while end < len(tokens) and tokens[end].word in _BETWEEN:
            end += 1
        if end < len(tokens) and tokens[end].word in _UNITS:
            unit, scale = _UNITS[tokens[end].word]
            if not (tokens[end].word == "second" and end + 1 < len(tokens) and not tokens[end + 1].has("F")):
                return Amount(round(number * scale, 3), unit, frozenset(range(at, end + 1)))
        if not article and not bare.places and token.word not in ("one", "few", "half", "couple"):
            bare = Amount(number, "", frozenset({at}))
    return bare


def _number(word: str) -> float:
    return float(word) if word != "zero" and len(word) < 12 else 0


def find_direction(tokens: Sequence[Token]) -> str:
    found = [
        _DIRECTIONS[token.word]
        for at, token in enumerate(tokens)
        if token.word in _DIRECTIONS and not _NOT_A_DIRECTION.starts(tokens[at : at + 2])
    ]
    found += ["around"] * bool(_OTHER_WAY.find(tokens))
    return next((side for side in found if side in ("left", "right")), found[0] if found else "")


def find_pointing(tokens: Sequence[Token]) -> str:
    """The way that a thing points, as in `the arrow should face left`."""
    span = _POINTING.find(tokens)
    return tokens[span.start].word if span else "around" * bool(_OTHER_WAY.find(tokens))


def find_value(tokens: Sequence[Token], text: str) -> tuple[str, frozenset[int]]:
    """The value as it was written, and the places of its words."""
    offset = max(0, tokens[0].start - 1)
    said = text[offset : tokens[-1].end + 4]
    span = (
        _TYPED.find(tokens) if _TYPED.starts(tokens) else _SET.find(tokens) if _SET.starts(tokens) else None
    )
    places = frozenset(range(span.start, span.stop)) if span else frozenset()
    for quoted in _QUOTED.finditer(said):
        if not _LABEL.search(said[: quoted.start()]):
            return quoted[1] or quoted[2], places
    if tokens[0].word in ("type", "enter", "put", "key") and (dictated := _DICTATED.search(text)):
        return dictated[1], places  # `The code is 1234. Type it in.`
    if not span:
        return "", places
    return text[tokens[span.start].start : tokens[span.stop - 1].end], places
