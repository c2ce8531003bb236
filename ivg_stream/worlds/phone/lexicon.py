"""What people call the phone's controls and actions. Every label on it is a thing."""

import re
from pathlib import Path

from msgspec.structs import replace

from ivg_stream.common.files import read_yaml
from ivg_stream.worlds.language import Lexicon
from ivg_stream.worlds.phone.pages import APPS, PAGES, SETTINGS

_NUMBERS = {
    "1": "one", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven", "8": "eight",
    "9": "nine", "10": "ten", "11": "eleven", "15": "fifteen", "18": "eighteen", "30": "thirty", "60": "sixty",
}  # fmt: skip
_UNITS = {
    "minute": ("min",),
    "minutes": ("min", "minute"),
    "seconds": ("sec", "s", "second"),
    "gb": ("gig", "gigabyte"),
}


def name_of(label: str) -> str:
    """A label's name in the lexicon."""
    return label.lower().replace("&", "and").strip(" .")


def _spellings(name: str) -> tuple[str, ...]:
    """`2 minutes` is also `two minutes`, `2 min` and `2min`."""
    if not (match := re.fullmatch(r"(\d+) (\w+)", name)):
        return ()
    number, units = match[1], (match[2], *_UNITS.get(match[2], ()))
    starts = (f"{number} ", number, f"{_NUMBERS.get(number, number)} ")
    return tuple(start + unit for start in starts for unit in units)


LABELS = frozenset(
    name_of(label)
    for labels in (
        (*APPS, *PAGES, *(page.label for page in PAGES.values())),
        (setting.label for setting in SETTINGS.values()),
        (option for each in SETTINGS.values() if each.kind in ("radio", "choice") for option in each.options),
    )
    for label in labels
)
_WRITTEN = read_yaml(Path(__file__).with_name("lexicon.yaml"), Lexicon)
# A button's label is a verb, so `tap Save` is another way to say `save`.
_PRESSED = {
    "agree": ("save", "connect", "confirm", "done"),
    "dismiss": ("cancel", "close"),
    "search": ("search",),
}
_PRESSES = ("tap", "press", "hit", "click", "select", "choose", "touch")
LEXICON = replace(
    _WRITTEN,
    verbs={
        name: (*phrases, *(f"{press} {label}" for label in _PRESSED.get(name, ()) for press in _PRESSES))
        for name, phrases in _WRITTEN.verbs.items()
    },
    things=_WRITTEN.things
    | {name: (*_WRITTEN.things.get(name, ()), *_spellings(name)) for name in sorted(LABELS)},
)
