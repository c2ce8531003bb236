"""Spells out places in a row of things that look the same: `stir mugs 2 and 5` is two plain orders."""

import re
from collections import Counter
from collections.abc import Sequence

from ivg_stream.users.hearing.english import AUXILIARIES, COLOURS, NUMBERS, ORDINALS, PLACING, VERBS
from ivg_stream.worlds.language import Percept

SHORTEST_ROW = 4
_ORDINAL = "|".join(word for word, number in ORDINALS.items() if number > 0 and "top" not in word)
_ANY = "one|number|position|cup|can|pot|plant|cacti|box|container|sample"
_LINK = r"(?:[,;:.!]|\s|\b(?:and|then|next|now|also|plus|too|finally|lastly|last|followed by)\b)"
_NEEDS = r" (?:still |each |both |also |is |are )*(?:needs?|missing|lacks?) (?:.*\b(stir|wipe)|(\w+(?: \w+)?))[,.!]?"
_NUMBER = (
    r"(?:10|[1-9]|one|two|three|four|five|six|seven|eight|nine|ten)\b(?! (?:more|last|at a|by|times?)\b)"
)
_NUMBERS = rf"{_NUMBER}(?:(?:,? and |, ?|,? then ){_NUMBER})*"
_SIDE = r"(?:counting |starting )?(?:from|on) (?:the |your )?(left|right)"


def _row_in(things: Sequence[Percept]) -> str:
    """The name of the things, if there is such a row."""
    looks = Counter((each.name, each.where, *(q for q in each.qualities if q in COLOURS)) for each in things)
    return next((name for (name, where, *_), count in looks.items() if where and count >= SHORTEST_ROW), "")


class Rows:
    """Remembers what a later clause can leave out."""

    def __init__(self) -> None:
        self._reply, self._side = -1, "left"
        self._named: list[str] = []
        self._labels: set[str] = set()
        self._frame = self.order = ("", "")
        """The words before and after the place: of the last clause, and of the last that was an order."""

    def was_an_order(self) -> None:
        self.order, self._named = self._frame, []

    def spelled_out(self, text: str, things: Sequence[Percept], reply: int) -> str:
        if not (name := _row_in(things)):
            return text
        self._labels = {each.text.lower() for each in things}
        if reply != self._reply:
            self._reply, self._side, self._named = reply, "left", []
        noun, self._frame = rf"(?:{name}|{_ANY})(?:e?s)?", ("", "")
        text = _with_ordinals(text, name, noun)
        if len(self._named) > 1:
            them = r"\b(?:both of )?(?:those|these|them|both)(?: two| three| four| all)?(?: " + noun + r")?\b"
            text = re.sub(them, " and ".join(self._named), text, count=1, flags=re.I)
        pattern = (
            rf"\b(the )?({_ORDINAL})\b([ -](?:to |from )?(?:the )?(?:last|end))?( {noun}\b)?(?:,? {_SIDE})?"
        )
        # `First, stir` and `the second time` name no place.
        ends = re.compile(r"[,;.!]|$| (?:and|then|too|in|into|is|are|for|needs?|still)\b")
        found = [m for m in re.finditer(pattern, text, re.I) if m[4] or m[5] or ends.match(text, m.end())]
        while found and not any(found[0][part] for part in (1, 4, 5)):
            del found[0]
        if side := re.search(_SIDE, re.sub(pattern, "", text, flags=re.I), re.I):
            self._side = side[1]
        return self._one_at_a_time(text, found, name) if found else text

    def _one_at_a_time(self, text: str, found: list[re.Match[str]], name: str) -> str:
        self._named = []
        for at, match in enumerate(found):
            # A list shares the side that ends it. `Then` starts anew, once a side has been given.
            sided = next((each for each in found[at:] if each[5]), match)
            anew = found[0][5] and re.search(r"\bthen\b|, and", text[match.end() : sided.start()])
            self._side = self._side if anew else sided[5] or self._side
            self._named.append(f"the {match[2]} {name} from the {'right' if match[3] else self._side}")
        bounds = [0, *(edge for match in found for edge in match.span()), len(text)]
        before, *gaps = (text[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True))
        bare = [bool(re.fullmatch(f"{_LINK}*", gap, re.I)) for gap in (before, *gaps)]
        if all(bare) and self.order[0]:
            before, gaps[-1] = self.order
        if all(bare[:-1]) and (need := re.fullmatch(_NEEDS, gaps[-1], re.I)):
            before, gaps[-1] = f"{need[1]} " if need[1] else f"Add {need[2]} to ", "."
        before = _with_verb(before, self.order[0]) or before
        thing = re.fullmatch(rf"{_LINK}*(?:the )?(\w+)( in )", before, re.I)
        if thing and not self.order[0] and thing[1].lower() not in {*PLACING, "stir", "mix"}:
            before = f"{'Add' if thing[1].lower() in self._labels else 'The'} {thing[1]} in "
        said, after = "", ""
        for at, (place, gap) in enumerate(zip(self._named, gaps, strict=True), 1):
            if at < len(gaps) and (sought := re.fullmatch(rf" for ((?:\w+ ?){{1,4}}?){_LINK}*", gap)):
                said += f"{before}{place} for {sought[1]}. "
                continue
            tail = re.fullmatch(rf"(.*?){_LINK}*\b(?:and|then|next)\b{_LINK}*|{_LINK}*", gap, re.I)
            if at < len(gaps) and tail and (bare[at] or bare[at + 1]):
                # The next place is a further item of a list, and shares the words around this one.
                shared = next(
                    (each for each, empty in zip(gaps[at:], bare[at + 1 :], strict=True) if not empty), ""
                )
                after = tail[1] or after or re.split(r"[,;.]| and | then ", shared)[0]
                said += f"{before}{place}{after}. "
            elif at < len(gaps) and (rest := _with_verb(re.split(r",? and |, ", gap)[-1], before)):
                said, before, after = f"{said}{before}{place}. ", rest, ""
            elif at < len(gaps):
                said, before, after = f"{said}{before}{place}", gap, ""
            else:
                self._frame = (before, after if after and bare[at] else gap)
                said += place.join(self._frame)
        return said


def _with_verb(words: str, earlier: str) -> str:
    """`The spoon in`, after `put the carrot in`. Empty if the words are not of that sort."""
    verb = re.search(r"\b(put|add|pour|place)\b", earlier, re.I)
    if (
        not verb
        and (thing := re.fullmatch(rf"{_LINK}*(?:the )?(\w+) in ", words, re.I))
        and earlier.endswith(" in ")
    ):
        return f"The {thing[1]} in "
    thing = re.fullmatch(rf"{_LINK}*((?:\w+ ){{1,3}}(?:in|into|to|on) )", words, re.I)
    has_one = thing and {*VERBS, *AUXILIARIES}.intersection(thing[1].lower().split())
    return f"{verb[1] if verb else ''} {thing[1]}".lstrip() if thing and not has_one else ""


def _with_ordinals(text: str, name: str, noun: str) -> str:
    """For `mugs two and five`, `the mug on the far left`, and bare numbers, as in `then 5`."""

    def place(number: re.Match[str]) -> str:
        wanted = NUMBERS.get(number[0].lower()) or int(number[0])
        return f"the {next(word for word, value in ORDINALS.items() if value == wanted)} {name}"

    def places(match: re.Match[str]) -> str:
        return match[1] + re.sub(_NUMBER, place, match[2], flags=re.I)

    ends = rf"\bthe (?:(left|right)-?most {noun}|(?:last |end )?{noun} (?:on|at) (?:the|your) (?:far )?(left|right)\b)"
    text = re.sub(ends, lambda m: f"the first {name} from the {m[1] or m[2]}", text, flags=re.I)
    text = re.sub(rf"()\b(?:the )?{noun} (?:numbers? )?#?({_NUMBERS})", places, text, flags=re.I)
    text = re.sub(rf"^.*({_SIDE}): (?={_NUMBERS}\W*$)", r"\1, ", text, flags=re.I)
    text = re.sub(rf"^({_SIDE}), (.*?)\W*$", r"\3 \1.", text, flags=re.I)
    return re.sub(rf"^({_LINK}*)({_NUMBERS})(?=(?: {_SIDE})?\W*$)", places, text, flags=re.I)
