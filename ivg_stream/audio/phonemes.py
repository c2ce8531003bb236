"""English text as the phonemes that Piper's voices were trained on, from gruut's dictionary."""

import re
import sqlite3
import unicodedata
from contextlib import closing
from functools import cache

_TOKEN = re.compile(r"[a-z]+(?:'[a-z]+)?|\d+(?:\.\d+)?|[.,!?;:]")
_SYMBOLS = {"%": " percent", "°": " degrees ", "&": " and ", "’": "'", "—": ", ", "–": ", "}
# The dictionary has one reading of each word. Advice needs the verb, and `it` often ends a clause.
_READINGS = {
    "use": "jˈuːz", "close": "klˈoʊz", "it": "ɪt", "at": "æt", "yeah": "jˈɛə", "hmm": "hˈʌm", "ahem": "ɐhˈɛm",
    "put": "pˈʊt", "ok": "oʊkˈeɪ", "caprese": "kəpɹˈeɪzi",
}  # fmt: skip
_SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
LONGEST_WORD = 30
# The dictionary is American, and every voice learnt from British transcriptions, whatever its own accent.
_NO_VOWEL_NEXT = "(?![ˈˌ]?[aeiouæɑɒɐɔəɚɛɜɪʊʌᵻ])"
_TO_BRITISH = (
    ("ɑː(?!ɹ)|ɔ(?![ːɪ])", "ɒ"), ("oʊ", "əʊ"), ("oː", "ɔː"), ("ʔn̩", "tən"), ("[ɾʔ]", "t"), ("ɚ", "ə"), ("ᵻ", "ɪ"),
    (f"ɛɹ{_NO_VOWEL_NEXT}", "eə"), (f"ɪɹ{_NO_VOWEL_NEXT}", "iə"), (f"ʊɹ{_NO_VOWEL_NEXT}", "ʊə"),
    (f"ɹ{_NO_VOWEL_NEXT}", ""), ("æ", "a"),
)  # fmt: skip


@cache
def _dictionary() -> dict[str, str]:
    from gruut_lang_en import get_lang_dir

    address = (get_lang_dir() / "espeak" / "lexicon.db").as_uri() + "?immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as database:
        rows = database.execute(
            "SELECT word, replace(phonemes, ' ', '') FROM word_phonemes WHERE pron_order = 0"
        )
        return dict(rows) | _READINGS


def phonemes(text: str) -> str:
    """Whatever is not written in Latin letters or digits is left out."""
    plain = unicodedata.normalize("NFKD", text.lower().translate(str.maketrans(_SYMBOLS)))
    spoken = ""
    for token in _TOKEN.findall(plain.encode("ascii", "ignore").decode()):
        if token[0].isalnum():
            words = _number(token) if token[0].isdigit() else [token[:LONGEST_WORD]]
            spoken += "".join(f" {_word(word)}" for word in words)
        elif spoken and spoken[-1] not in ".,!?;:":
            spoken += token
    for american, british in _TO_BRITISH:
        spoken = re.sub(american, british, spoken)
    return spoken.strip()


def _word(word: str) -> str:
    """One that is not listed is read as the longest listed words in it, as in `stove top`."""
    if not word:
        return ""
    if word in ("s", "'s"):
        return "z"
    known = _dictionary()
    size = next((size for size in range(len(word), 0, -1) if word[:size] in known), 1)
    return known.get(word[:size], "") + _word(word[size:])


def _number(digits: str) -> list[str]:
    whole, point, fraction = digits[:LONGEST_WORD].partition(".")
    if point:
        return [*_number(whole), "point", *(_SMALL[int(digit)] for digit in fraction)]
    if (number := int(whole)) >= 1_000_000:
        return [_SMALL[int(digit)] for digit in whole]
    if number < 20:
        return [_SMALL[number]]
    size = 1000 if number >= 1000 else 100 if number >= 100 else 10
    count, rest = divmod(number, size)
    head = (
        [_TENS[count - 2]] if size == 10 else [*_number(str(count)), "hundred" if size == 100 else "thousand"]
    )
    return head + (_number(str(rest)) if rest else [])
