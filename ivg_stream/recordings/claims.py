"""Which marked mistakes a reply speaks of, by its flag or its words. Time plays no part here."""

import re
from functools import lru_cache

from snowballstemmer.english_stemmer import EnglishStemmer

from ivg_stream.common.text import folded
from ivg_stream.worlds.recorded import Recording

ClaimedMarks = frozenset[int]
"""One thing that a reply says is wrong, as the marks that it fits. It may fit none."""

_LABELLED = re.compile(r"\s*(instruction|success)\s*:", re.IGNORECASE)
"""How a reply shows that it gives a step or confirms one, as in Qualcomm's benchmark."""

_ALARM = re.compile(
    r"\b(stop|wait|no|not|never|careful|watch|mind|warning|feedback|oops|wrong\w*|incorrect\w*|mistake\w*|error"
    r"|instead|rather|too|only|forg[eo]t\w*|miss(ed|ing)|skipp\w+|avoid|dont)\b|n't\b"
)
_STATEMENT = re.compile(r"\b(is|are|was|were|has|have|looks?)\b|'(s|re|ve)\b|\byou (just )?\w+(ed|ft)\b")
_APPROVAL = re.compile(
    r"\b(fine|good|great|perfect|nice\w*|correct|correctly|(ok|okay)(?!\?)|well done|all clear|that's right"
    r"|no (problem|mistake|error)s?|go ahead|carry on|keep going|don't worry)\b"
)
_ABSENCE = re.compile(r"\b(nothing|(don't|do not|can't) see|(see|there's|is) no)\b")
"""It reassures, unless the reply halts the user: then what is absent is the fault."""
_HALT = re.compile(
    r"(^|[.!?] )\W*(stop|wait|hold (on|it)|hang on|careful|watch out|oops)\s*[,.!:—-]", re.IGNORECASE
)
_ORDINALS = frozenset({"first", "next", "now", "final"})
_FAULTED = re.compile(
    r"((\bnot|n't)( \w+){0,3}|\btoo) (fine|good|great|perfect|nice\w*|correct|correctly|ok|okay)\b"
)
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
            name: ClaimedMarks(at for at, kind in enumerate(kinds) if kind == name)
            for name in map(folded, recording.flags)
        }
        self._kinds = kinds
        self._described = [_stems(mark.text) for mark in recording.marks]
        self._steps = {
            (_stems(each) - _ORDINALS, _finds_fault(each))
            for step in recording.steps
            for each in _sentences(step.text)
        }

    def claims(self, text: str, flag: str | None) -> list[ClaimedMarks]:
        """One claim for each kind that the reply names or describes, so that listing them all is no free guess."""
        halts = bool(_HALT.search(text))
        sentences = [each for each in _sentences(text) if not _praises(each, halts)]
        # Whatever is said unasked, but for praise and a step read out, is taken for a warning.
        if not flag and (_LABELLED.match(text) or all(map(self._is_step, sentences))):
            return []
        found: dict[str, ClaimedMarks] = {}
        for said in map(_stems, self._complaints(sentences)):
            for at, words in enumerate(self._described):
                if len(words & said) >= max(min(2, len(words)), len(words) / 2, 1):
                    found[self._kinds[at]] = found.get(self._kinds[at], ClaimedMarks()) | {at}
            found |= {kind: marks for kind, marks in self._of_kind.items() if _names(kind, said)}
        if flag and (kind := folded(flag)) in self._of_kind:
            # Words that also happen to fit another kind are no second claim, unless they spell it out.
            named = {name for name in found if _names(name, _stems(text))}
            unnamed = ClaimedMarks().union(*(marks for name, marks in found.items() if name not in named))
            found = {name: found[name] for name in named} | {kind: self._of_kind[kind] | unnamed}
        return list(found.values()) or [ClaimedMarks()]

    def _is_step(self, sentence: str) -> bool:
        said = _stems(sentence) - _ORDINALS
        return (said, _finds_fault(sentence)) in self._steps and bool(said)

    def _complaints(self, sentences: list[str]) -> list[str]:
        """Those that find fault: no bare order, and no step read out."""
        alarmed = any(_ALARM.search(each) and not self._is_step(each) for each in sentences)
        return [
            each
            for each in sentences
            if alarmed
            or (
                not self._is_step(each)
                and (_STATEMENT.search(each) or _stems(each) in map(_stems, self._of_kind))
            )
        ]


def _sentences(text: str) -> list[str]:
    parts = re.split(r"(?<=[.!?;])\s+|\n|\bbut\b", text.casefold().replace("’", "'"))
    return [each for each in parts if re.search(r"\w", each)]


def _finds_fault(sentence: str) -> bool:
    return bool(_ALARM.search(sentence) or _STATEMENT.search(sentence))


def _praises(sentence: str, halts: bool) -> bool:
    reassures = _APPROVAL.search(sentence) or (_ABSENCE.search(sentence) and not halts)
    return bool(reassures) and not _FAULTED.search(sentence)


def _names(kind: str, said: frozenset[str]) -> bool:
    return bool(words := _stems(kind)) and words <= said


@lru_cache(maxsize=4096)
def _stems(text: str) -> frozenset[str]:
    words = re.findall(r"\d+(?:[./]\d+)?|[^\W\d_]+", text.casefold())
    # A stemmer keeps state, so threads cannot share one.
    return frozenset(EnglishStemmer().stemWords([word for word in words if not _FILLER.fullmatch(word)]))
