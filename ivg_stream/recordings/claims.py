"""Which marked mistakes a reply speaks of, by its flag or its words. Time plays no part here."""

import re
from functools import lru_cache

from snowballstemmer.english_stemmer import EnglishStemmer

from ivg_stream.common.text import folded
from ivg_stream.worlds.recorded import Recording

Claim = frozenset[int]
"""One thing that a reply says is wrong, as the marks that it fits. It may fit none."""

NOT_A_WARNING = re.compile(r"\s*(instruction|success)\s*:", re.IGNORECASE)
"""How a reply shows that it gives a step or confirms one, as in Qualcomm's benchmark."""

_ALARM = re.compile(
    r"\b(stop|wait|no|not|never|careful|watch|mind|warning|feedback|oops|wrong\w*|incorrect\w*|mistake\w*|error"
    r"|instead|rather|too|only|forg[eo]t\w*|miss(ed|ing)|skipp\w+|avoid|dont)\b|n't\b"
)
_STATEMENT = re.compile(r"\b(is|are|was|were|has|have|looks?)\b|'(s|re|ve)\b|\byou (just )?\w+(ed|ft)\b")
_REASSURANCE = re.compile(
    r"\b(fine|good|great|perfect|nice\w*|correct|correctly|ok|okay|well done|all clear|no (problem|mistake|error)s?"
    r"|nothing|that's right|go ahead|carry on|keep going|don't worry|(don't|do not|can't) see|(see|there's|is) no)\b"
)
_FAULTED = re.compile(r"(\bnot|n't)( \w+){0,3} (fine|good|correct|correctly|ok|okay)\b")
_FILLER = re.compile(
    r"an?|the|this|that|these|those|it|its|you|your|they|their|he|she|his|her|i|we|user|person|is|are|was|were|be"
    r"|been|being|has|have|had|do|does|did|don|doesn|didn|isn|should|will|would|can|of|to|in|on|at|by|for|from|with"
    r"|into|onto|and|or|but|so|as|while|when|then|than|not|no|instead|rather|just|some|step|perform\w*|us(e|es|ed|ing)"
    r"|wrong|wrongly|incorrect|incorrectly|mistakes?|errors?|other|s|t|re|ve|ll"
)


class ClaimReader:
    def __init__(self, recording: Recording) -> None:
        kinds = [folded(mark.kind) for mark in recording.marks]
        self._of_kind = {
            name: Claim(at for at, kind in enumerate(kinds) if kind == name)
            for name in map(folded, recording.flags)
        }
        self._kinds = kinds
        self._described = [_stems(mark.text) for mark in recording.marks]
        self._steps = {_stems(step.text) for step in recording.steps}

    def claims(self, text: str, flag: str | None) -> list[Claim]:
        """One for each kind that it names or describes, so that listing them all is no free guess."""
        if not flag and (not text.strip() or NOT_A_WARNING.match(text)):
            return []
        found: dict[str, Claim] = {}
        for said in map(_stems, self._complaints(text)):
            for at, words in enumerate(self._described):
                if len(words & said) >= max(min(2, len(words)), len(words) / 2, 1):
                    found[self._kinds[at]] = found.get(self._kinds[at], Claim()) | {at}
            found |= {kind: marks for kind, marks in self._of_kind.items() if _names(kind, said)}
        if flag and (kind := folded(flag)) in self._of_kind:
            # Words that also happen to fit another kind are no second claim, unless they spell it out.
            named = {name for name in found if _names(name, _stems(text))}
            unnamed = Claim().union(*(marks for name, marks in found.items() if name not in named))
            found = {name: found[name] for name in named} | {kind: self._of_kind[kind] | unnamed}
        return list(found.values()) or [Claim()]

    def _complaints(self, text: str) -> list[str]:
        """The sentences that find fault: no praise, no bare order, and no step read out."""
        text = text.casefold().replace("’", "'")
        sentences = [each for each in re.split(r"(?<=[.!?;])\s+|\n|\bbut\b", text) if _stems(each)]
        if _stems(text) in self._steps and not re.match(r"\W*(stop|wait|no|don't|do not)\b", text):
            return []
        return [
            each
            for each in sentences
            if (_ALARM.search(text) or _STATEMENT.search(each) or _stems(each) in map(_stems, self._of_kind))
            and (_FAULTED.search(each) or not _REASSURANCE.search(each))
        ]


def _names(kind: str, said: frozenset[str]) -> bool:
    return bool(words := _stems(kind)) and words <= said


@lru_cache(maxsize=4096)
def _stems(text: str) -> frozenset[str]:
    words = re.findall(r"\d+(?:[./]\d+)?|[^\W\d_]+", text.casefold())
    # A stemmer keeps state, so threads cannot share one.
    return frozenset(EnglishStemmer().stemWords([word for word in words if not _FILLER.fullmatch(word)]))
