"""The default hearing: a clause parser that needs no model, and knows a world only by its lexicon."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Self

import msgspec
from msgspec.structs import replace

from ivg_stream.users.hearing import grammar
from ivg_stream.users.hearing.cleaning import MAX_CHARS, spoken_text
from ivg_stream.users.hearing.discourse import Discourse
from ivg_stream.users.hearing.headings import under_headings
from ivg_stream.users.hearing.measures import find_amount
from ivg_stream.users.hearing.protocol import Clause, Listener
from ivg_stream.users.hearing.reader import read_condition, read_contrast, read_earlier_step, read_main
from ivg_stream.users.hearing.splitter import Piece, split
from ivg_stream.users.hearing.tokens import Sentence, sentences
from ivg_stream.users.hearing.vocabulary import Vocabulary
from ivg_stream.worlds.language import Condition, Intent, Lexicon, Mention

_UNCLEAR = (Intent("unclear"),)
_URGING = ("do", "avoid", "stop", "warn")
_LEADS_IN = "\"'([¿¡"


class RuleListener(Listener):
    def __init__(self, lexicon: Lexicon) -> None:
        self._vocabulary = _vocabulary(msgspec.msgpack.encode(lexicon))

    def hear(self, text: str) -> tuple[Clause, ...]:
        if len(text) <= MAX_CHARS:
            return _hear(text, self._vocabulary)
        return (*_hear(text[:MAX_CHARS], self._vocabulary), Clause(text[MAX_CHARS:], _UNCLEAR))

    def __deepcopy__(self, memo: object) -> Self:
        return self


@lru_cache(maxsize=16)
def _vocabulary(lexicon: bytes) -> Vocabulary:
    return Vocabulary(msgspec.msgpack.decode(lexicon, type=Lexicon))


@lru_cache(maxsize=4096)
def _hear(text: str, vocabulary: Vocabulary) -> tuple[Clause, ...]:
    spoken = spoken_text(text)
    talk = Discourse(vocabulary, spoken)
    ends: list[int] = []
    heard: list[list[Intent]] = []
    starts_anew = False
    for start, intents in _read(spoken, talk):
        if starts_anew:  # Words with no intent of their own are spoken with the clause after them.
            ends.append(start - (spoken[start - 1] in _LEADS_IN))
        starts_anew = bool(intents)
        if intents:
            heard.append(intents)
    if not heard:
        agreed = re.search(r"\b(yes|yeah|yep|ok|okay|sure|alright|right|hi|hello)\b", spoken, re.I)
        return (Clause(_tidy(spoken), (Intent("inform"),) if agreed else _UNCLEAR),)
    bounds = [0, *ends[: len(heard) - 1], len(spoken)]
    if talk.gave_reason:
        heard = [[replace(i, reason=i.act in _URGING) for i in intents] for intents in heard]
    spans = zip(bounds, bounds[1:], heard, strict=False)
    return tuple(Clause(_tidy(spoken[a:b]), tuple(intents), more=b < len(spoken)) for a, b, intents in spans)


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _read(spoken: str, talk: Discourse) -> Iterator[tuple[int, list[Intent]]]:
    for heading, sentence, act in under_headings(sentences(spoken, talk.vocabulary)):
        if heading:
            yield heading[0].start, []
        for start, intents in _clauses(sentence, talk):
            yield start, [replace(each, act=act) if each.act == "do" else each for each in intents]


def _clauses(sentence: Sentence, talk: Discourse) -> Iterator[tuple[int, list[Intent]]]:
    """Each clause's start and intents. A condition or a contrast stays with the piece that it governs."""
    pieces = split(sentence.tokens)
    leading: Condition | None = None
    at = 0
    while at < len(pieces):
        first = at == 0
        start = next((t.start for t in pieces[at].tokens if t.word != ","), pieces[at].tokens[0].start)
        alone = pieces[at]
        earlier: list[Intent] = []
        while at < len(pieces) and pieces[at].role == "condition":
            leading = read_condition(talk, pieces[at].tokens)
            earlier = earlier or read_earlier_step(talk, pieces[at].tokens)
            at += 1
        if at == len(pieces):
            mentions = tuple(Mention(name, name) for name in (leading.objects if leading else ()))
            asked = sentence.mark == "?" and alone.role == "condition"
            yield start, [Intent("ask" if asked else "inform", mentions=mentions, condition=leading)]
            return
        end = at + 1
        while end < len(pieces) and _belongs_to_previous(pieces, end):
            end += 1
        contrasted = any(
            piece.role == "contrast" and not grammar.WITHOUT.starts(piece.tokens) for piece in pieces[at:end]
        )
        mark = sentence.mark if end == len(pieces) or grammar.QUESTION.starts(pieces[at].tokens) else ""
        if end < len(pieces) and not mark and pieces[end].tokens[0].word == ",":
            mark = "," * all(each.word != "then" for each in pieces[end].tokens[:2])
        intents = read_main(talk, pieces[at].tokens, mark, contrasted, first)
        condition = leading
        for piece in pieces[at + 1 : end]:
            if piece.role == "contrast":
                intents += read_contrast(talk, piece.tokens)
            elif found := read_condition(talk, piece.tokens):
                if [intent.act for intent in intents[:1]] == ["stop"] and found.kind == "until":
                    intents[0] = Intent("do", talk.named_verb("wait"))
                if found.kind == "until" and (level := find_amount(piece.tokens)).unit == "percent":
                    intents = [replace(each, amount=level.amount, unit=level.unit) for each in intents]
                waits = any(
                    i.act == "stop" or (i.verb and i.verb == talk.named_verb("wait")) for i in intents
                )
                if waits and found.kind == "before" and found.verb and found.objects:
                    mentions = tuple(Mention(name, name) for name in found.objects)
                    intents.append(Intent("avoid", found.verb, mentions, ("early",)))
                else:
                    condition = found
        earlier = earlier if intents and intents[0].act == "do" else []
        yield start, [*earlier, *(_governed(intent, condition) for intent in intents)]
        at = end


def _belongs_to_previous(pieces: Sequence[Piece], at: int) -> bool:
    piece = pieces[at]
    if piece.role != "condition":
        return piece.role == "contrast"
    opens_next = piece.tokens[0].word in (",", "and", "but", "then", "so") and at + 1 < len(pieces)
    return not opens_next


def _governed(intent: Intent, condition: Condition | None) -> Intent:
    if condition is None:
        return intent
    if condition.objects and intent.act in ("do", "avoid"):
        name = condition.objects[0]
        if not intent.mentions:  # `wait until the pan is hot`
            intent = replace(intent, mentions=(Mention(name, name, "for"),))
        elif not intent.objects and intent.mentions[0].words in ("it", "them"):
            intent = replace(intent, mentions=(replace(intent.mentions[0], name=name), *intent.mentions[1:]))
    if condition.kind == "if" and condition.objects and not intent.objects and "wrong" in intent.states:
        # `If you add the onion, the order will be wrong`
        intent = replace(
            intent, act="warn", mentions=tuple(Mention(name, name) for name in condition.objects)
        )
    if intent.act == "avoid" and condition.kind in ("until", "before"):
        intent = replace(intent, states=tuple(dict.fromkeys((*intent.states, "early"))))
    if intent.act == "stop" and condition.kind in ("before", "until"):
        return intent
    return replace(intent, condition=condition)
