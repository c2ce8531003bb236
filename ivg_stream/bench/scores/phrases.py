"""Finds phrases in a reply, as whole words in any letter case."""

import re
from collections.abc import Iterable


def spans(text: str, phrases: Iterable[str]) -> list[tuple[int, int]]:
    """Places in `plain(text)`. A longer word may be plural."""
    text = plain(text)
    wanted = (
        re.escape(each) + "(?:e?s)?" * (len(each) > 2)
        for each in map(plain, phrases)
        if each and each in text
    )
    patterns = (rf"(?<!\w){each}(?!\w|'t\b)" for each in wanted)
    return [match.span() for pattern in patterns for match in re.finditer(pattern, text)]


def mentions(text: str, phrases: Iterable[str]) -> bool:
    return bool(spans(text, phrases))


def plain(text: str) -> str:
    text = text.casefold().replace("’", "'").replace("%", " percent").replace(" - ", "—")
    return " ".join(re.sub(r'[_*"“”`-]', " ", text).split())
