"""Finds phrases in a reply, as whole words in any letter case."""

import re
from collections.abc import Iterable


def spans(text: str, phrases: Iterable[str]) -> list[tuple[int, int]]:
    text = _plain(text)
    patterns = (rf"(?<!\w){re.escape(plain)}(?!\w|'t\b)" for each in phrases if (plain := _plain(each)))
    return [match.span() for pattern in patterns for match in re.finditer(pattern, text)]


def mentions(text: str, phrases: Iterable[str]) -> bool:
    return bool(spans(text, phrases))


def _plain(text: str) -> str:
    return " ".join(re.sub(r"[_*-]", " ", text.casefold().replace("’", "'")).split())
