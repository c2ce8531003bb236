"""Finds phrases in a reply, as whole words in any letter case."""

import re
from collections.abc import Iterable


def spans(text: str, phrases: Iterable[str]) -> list[tuple[int, int]]:
    """Places in `plain(text)`. A longer word may be plural."""
    text = plain(text)
    wanted = [each for each in map(plain, phrases) if each and each in text]
    words = (re.escape(each) + ("(?:e?s)?" if len(each) > 2 else "") for each in wanted)
    patterns = (rf"(?<!\w){each}(?!\w|'t\b)" for each in words)
    return [match.span() for pattern in patterns for match in re.finditer(pattern, text)]


def mentions(text: str, phrases: Iterable[str]) -> bool:
    return bool(spans(text, phrases))


def plain(text: str) -> str:
    text = text.casefold().replace("’", "'").replace("%", " percent").replace(" - ", "—")
    return " ".join(re.sub(r'[_*"“”`-]', " ", text).split())
