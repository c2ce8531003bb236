"""Turns spoken text into sentences of tagged words."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ivg_stream.users.hearing import english
from ivg_stream.users.hearing.vocabulary import Vocabulary

MAX_SENTENCE = 80
"""Tokens. A longer run with no full stop is cut there, which keeps parsing linear."""

_PIECE = re.compile(
    r"(?P<word>\d+(?:\.\d+)?(?![^\W_])|\d+(?=(?:s|m|cm|ft|min|mins|sec|secs)\b)|[^\W_]+(?:'[^\W_]+)?|[%°&✓])"
    r"|(?P<end>[.!?]*[!?]|(?<!\.)\.(?![.a-z])|\n)"
    r"|(?P<pause>[,;:()\[\]—–=]|\.{2,}|(?<!\S)-+|--+|[\u2600-\u27bf\U0001f300-\U0001faff])"
)
_TO_TYPE = re.compile(r'(\b(?:type|enter|write|input|for|to|it)(?: in)? ")([^"\n]{1,80})(?=")', re.I)
_YOU_ARE = re.compile("not|about|all|(go|do|us|hold)(ing)?")
_ENDINGS = {"re": "are", "ve": "have", "ll": "will", "d": "would", "m": "am"}
_SYMBOLS = {"%": "percent", "°": "degrees", "&": "and", "✓": "checkmark"}
_UNFINISHED = english.words("not never the a an your some to is are should you of and with")
_BEFORE_A_NOUN = english.words("the a an your my of another some any")
_PREDICATE = english.DETERMINERS | english.ADVERBS | english.PARTICLES | english.words("not no been got time")


class Token(NamedTuple):
    word: str
    """Lower case and spelled right. A thing's name of several words is joined by `_`; any pause is `,`."""
    tags: str
    start: int
    end: int
    code: str
    """What patterns see."""

    def has(self, tags: str) -> bool:
        return any(tag in self.tags for tag in tags)


Tokens = Sequence[Token]


class Sentence(NamedTuple):
    tokens: list[Token]
    mark: str


def token(word: str, tags: str, start: int, end: int) -> Token:
    return Token(word, tags, start, end, f"{word[:40]}/{tags} ")


def says(tokens: Tokens, *words: str) -> bool:
    return any(each.word in words for each in tokens)


def sentences(text: str, vocabulary: Vocabulary) -> Iterator[Sentence]:
    run: list[Token] = []
    hesitating = False
    # Punctuation in words to be typed ends no clause.
    text = _TO_TYPE.sub(lambda match: match[1] + re.sub(r"[^\w ]", " ", match[2]), text)
    for piece in _PIECE.finditer(text):
        if piece.lastgroup == "word":
            for word in _expand(piece[0].lower(), vocabulary):
                hesitating = word in english.FILLERS
                if hesitating and len(run) > 1 and run[-1].word == "," and run[-2].word in _UNFINISHED:
                    run.pop()
                if not hesitating and not (run and run[-1].word == word and word not in ("no", "not")):
                    run.append(token(word, _tags(word, vocabulary), *piece.span()))
        elif (
            piece.lastgroup == "pause"
            and run
            and run[-1].word != ","
            and not (hesitating and run[-1].word in _UNFINISHED)
        ):
            run.append(
                token(",", "F" if piece[0] == "," else "FC" if piece[0] in ":=" else "FB", *piece.span())
            )
        if len(run) > 3 and [each.word for each in run[-4:-2]] == [each.word for each in run[-2:]]:
            del run[-2:]  # `don't don't`
        if run and (piece.lastgroup == "end" or len(run) >= MAX_SENTENCE):
            yield Sentence(_settle(run, vocabulary), "?" if "?" in piece[0] else piece[0][-1])
            run = []
    if run:
        yield Sentence(_settle(run, vocabulary), "")


def _expand(word: str, vocabulary: Vocabulary) -> list[str]:
    stem, _, ending = word.partition("'")
    if ending == "s" and stem != "let":
        return [vocabulary.spelled(stem), "'s"]
    if ending in _ENDINGS:
        return [stem, _ENDINGS[ending]]
    word = _SYMBOLS.get(word) or vocabulary.spelled(stem + ending)
    return english.CONTRACTIONS.get(word, word).split()


def _tags(word: str, vocabulary: Vocabulary) -> str:
    """Beside the vocabulary's tags: L an `-ly` adverb, U an unknown word, and later W, a verb as a noun."""
    if word.replace(".", "", 1).isdecimal():
        return "NT" if (word,) in vocabulary.things else "N"
    tags = vocabulary.tags.get(word, "")
    if word.endswith("ly") and len(word) > 4 and not set(tags) & set("VTA"):
        return tags + "L"
    if word.endswith("ing") and "H" in tags and "G" not in tags:
        return tags + "G"
    if not tags and len(word) > 4:
        return "G" if re.search("[aeiouy].*(?<!th)ing$", word) else "D" if word.endswith("ed") else "U"
    return tags or "U"


def _settle(run: list[Token], vocabulary: Vocabulary) -> list[Token]:
    """Join names of several words, and decide what needs a look at the neighbours."""
    settled: list[Token] = []
    at = 0
    while at < len(run):
        now, size = run[at], 1
        after = run[at + 1] if at + 1 < len(run) else token("", "", 0, 0)
        before = settled[-1] if settled else token("", "", 0, 0)
        if now.word in vocabulary.compound_starts:
            phrases = (tuple(each.word for each in run[at : at + n]) for n in (4, 3, 2))
            size = len(next((phrase for phrase in phrases if phrase in vocabulary.things), (now.word,)))
        predicate = after.word in _PREDICATE or after.has("GDAPHFL") or after.word == "what"
        thing_follows = any(each.has("T") for each in run[at + 2 : at + 3])
        if size > 1:
            now = token(
                "_".join(each.word for each in run[at : at + size]), "T", now.start, run[at + size - 1].end
            )
        elif now.has("T") and after.word == "free" and before.word not in ("the", "your"):
            if before.word in ("a", "an"):  # `an egg-free dish`
                settled.pop()
            settled.append(token("without", "F", now.start, now.start))
            size = 2
        elif now.word == "but" and before.word in ("anything", "everything") and len(settled) > 1:
            now = token("except", "F", now.start, now.end) if after.has("T") or after.word == "the" else now
        elif (now.word, after.word) == ("followed", "by"):
            now, size = token("then", "F", now.start, after.end), 2
        elif now.word == "'s":
            if not (predicate or before.has("F")):
                at += 1
                continue
            now = token("has" if after.word in ("been", "got", "gone") else "is", "F", now.start, now.end)
        elif (now.word == "your" and _YOU_ARE.fullmatch(after.word)) or (
            now.word == "its" and predicate and before.word not in english.RELATIONS and not thing_follows
        ):
            settled.append(token("it" if now.word == "its" else "you", "F", now.start, now.end))
            now = token("is" if now.word == "its" else "are", "F", now.start, now.end)
        elif now.word == "can" and before.word in _BEFORE_A_NOUN:
            # The scene settles which sort of can it is.
            now = token("one", _tags("one", vocabulary), now.start, now.end)
        elif now.has("VS") and before.word in _BEFORE_A_NOUN:
            now = token(now.word, re.sub("[VSD]", "", now.tags) + "W", now.start, now.end)
        elif now.has("D") and [each.word for each in settled[-2:]] == ["rather", "you"] and now.word != "did":
            now = token(vocabulary.lemmas.get(now.word, now.word), "V", now.start, now.end)
        settled.append(now)
        at += size
    return settled
