"""Makes untrusted text safe to show and store, and words the lists in messages."""

import difflib
import re
from collections.abc import Iterable

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def for_terminal(text: str) -> str:
    """One line in which control characters are shown, not obeyed."""
    return _CONTROL.sub(lambda match: " " if match[0] in "\t\n\r" else ascii(match[0])[1:-1], text)


def encodable(text: str) -> str:
    """Text without lone surrogates, which JSON escapes can carry and UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def folded(name: object) -> str:
    """The same for a name in any letter case, and with `-` or a space for `_`."""
    return re.sub(r"[-\s]+", "_", str(name).strip().lower())


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """The message for a name that is not one of `known`."""
    names = sorted(known)
    if len(names) <= 16:
        return f"unknown {what} {name[:80]!r}; choose from {', '.join(names)}"
    close = difflib.get_close_matches(name[:80], names, n=3, cutoff=0.5)
    return f"unknown {what} {name[:80]!r}" + (f"; did you mean {' or '.join(close)}?" if close else "")


def listed(words: Iterable[str], joiner: str = "and") -> str:
    """`a, b and c`."""
    *rest, last = list(words) or [""]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last
