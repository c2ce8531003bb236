"""Patterns over tokens: regular expressions whose letters are words.

A lower-case word matches itself, `_` any token, `$name` a macro, and `<VG>` a token with either tag.
"""

import re
from collections.abc import Sequence
from functools import cached_property

from ivg_stream.users.hearing import english
from ivg_stream.users.hearing.tokens import Token

_MACROS = {
    "det": "|".join(sorted(english.DETERMINERS)),
    "aux": "|".join(sorted(english.AUXILIARIES)),
    "particle": "|".join(sorted(english.PARTICLES)),
    "prep": "|".join(sorted(english.RELATIONS)),
    "be": "is|are|was|were|am|be",
    "you": "you|we|the (user|cook|chef|person)",
    "who": "i|you|we|he|she|they|it|that|this|there|those|these|something|nothing|everything|someone|nobody",
    "wh": "what|which|who|whose|where|why|how|when",
    "object": "$det|it|them|everything|me|one|<N>",
    "adv": "just|really|also|now|probably|definitely|still|maybe|perhaps|please|always|ever|even|then|first"
    "|actually|kindly|possibly|only|honestly|personally|<L>",
    "hedge": "(?!not|never|no|nothing|too|was|were|i|you|we|what|how|why|<C>|,) <FL>",
    "moment": "(for|just)* (a|one|1) (quick|little)? (second|sec|moment|minute|min|bit|tick|mo|beat)",
}
_PIECE = re.compile(r"\(\?P<\w+>|\(\?[=!]|\{\d*,\d*\}|\$[a-z]+|<[A-Z]+>|[a-z0-9][a-z0-9_]*|\S")


def _translate(source: str) -> str:
    def piece(text: str) -> str:
        if text == "(":
            return "(?:"
        if text == "_":
            return r"(?:\S++ )"
        if text[0] == "$" and len(text) > 1:
            return f"(?:{_translate(_MACROS[text[1:]])})"
        if text[0] == "<":
            return rf"(?:[^ /]++/[A-Z]*?[{text[1:-1]}][A-Z]*+ )"
        return f"(?:{text}/[A-Z]*+ )" if text[0].isalnum() or text == "," else text

    return "".join(map(piece, _PIECE.findall(source)))


class Pattern:
    def __init__(self, source: str) -> None:
        self._source = source

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        return re.compile(rf"(?<!\S)(?:{_translate(self._source)})")

    def starts(self, tokens: Sequence[Token]) -> int:
        """How many of the first tokens match: 0 if the pattern does not."""
        match = self._regex.match(_line(tokens))
        return match[0].count(" ") if match else 0

    def covers(self, tokens: Sequence[Token]) -> bool:
        return self._regex.fullmatch(_line(tokens)) is not None

    def find(self, tokens: Sequence[Token]) -> slice | None:
        """The first match, or its group `it` if the pattern has one."""
        line = _line(tokens)
        match = self._regex.search(line)
        if match is None:
            return None
        start, end = match.span("it" if match.groupdict().get("it") is not None else 0)
        return slice(line.count(" ", 0, start), line.count(" ", 0, end))


def _line(tokens: Sequence[Token]) -> str:
    return "".join([token.code for token in tokens])
