"""A lexicon and general English as look-up tables, with inflections and typos."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cache
from typing import NamedTuple

from ivg_stream.users.hearing import english
from ivg_stream.worlds.language import Lexicon


class Sense(NamedTuple):
    name: str
    words: tuple[str, ...]
    context: frozenset[str]
    """If any are given, the sense holds only in a clause that has one of them."""

    def fits(self, context: Set[str]) -> bool:
        return not self.context or not self.context.isdisjoint(context)


def _senses(table: Mapping[str, Sequence[str]]) -> Iterator[Sense]:
    for name, phrases in table.items():
        for phrase in (name, *phrases):
            said, _, context = phrase.lower().partition("(")
            if parts := tuple(re.findall(r"[^\W_]+", said)):
                yield Sense(name, parts, frozenset(re.findall(r"\w+", context)))


def _plurals(word: str) -> set[str]:
    if re.search("[^aeiou]y$", word):
        return {word[:-1] + "ies", word + "s"}
    if word.endswith(("s", "x", "ch", "sh")):
        return {word + "es"}
    if word.endswith(("f", "fe")):
        return {word.removesuffix("e")[:-1] + "ves", word + "s"}
    return {word + "s", word + "es"} if word.endswith("o") else {word + "s"}


def _inflections(verb: str) -> Iterator[tuple[str, str]]:
    """Each form with its tag: V plain, S third person, G `-ing`, D past."""
    yield verb, "V"
    yield from ((form, "S") for form in sorted(_plurals(verb)))
    stems = [verb.removesuffix("e")]
    if re.search("[^aeiou][aeiou][^aeiouwxy]$", verb):
        doubled = verb + verb[-1]
        stems = [doubled] if len(re.findall("[aeiou]", verb)) == 1 else [verb, doubled]
    yield from ((stem + "ing", "G") for stem in {*stems, *([verb] if verb.endswith(("ee", "te")) else [])})
    if verb in english.IRREGULAR:
        yield from ((form, "D") for form in english.IRREGULAR[verb].split())
    else:
        yield from ((re.sub("(?<=[^aeiou])y$", "i", stem) + "ed", "D") for stem in stems)


def _slips(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(len(word))}


def _one_slip_apart(first: str, second: str) -> bool:
    places = [at for at, (a, b) in enumerate(zip(first, second, strict=True)) if a != b]
    return len(places) == 1 or (places[-1] - places[0] == 1 and sorted(first) == sorted(second))


@cache
def _real_words() -> Mapping[str, int]:
    from spellchecker import SpellChecker

    counts: Mapping[str, int] = SpellChecker().word_frequency.dictionary
    return counts


class Vocabulary:
    def __init__(self, lexicon: Lexicon) -> None:
        self.hazards = frozenset(lexicon.hazards)
        self.places = frozenset(lexicon.places)
        self.things: dict[tuple[str, ...], list[Sense]] = defaultdict(list)
        self.verbs: dict[str, list[Sense]] = defaultdict(list)
        self.states: dict[str, list[Sense]] = defaultdict(list)
        nouns = [*_senses(lexicon.things), *_senses(lexicon.places)]
        for sense in nouns:
            self.things[sense.words].append(sense)
        for sense in nouns:
            for plural in _plurals(sense.words[-1]):
                self.things[(*sense.words[:-1], plural)].append(sense)
        for sense in _senses(lexicon.verbs):
            self.verbs[sense.words[0]].append(sense)
        stated = list(_senses(lexicon.states))
        for sense in stated:
            self.states[sense.words[0]].append(sense)
        listed = frozenset(self.states)
        for sense in stated:
            if sense.words[0] not in english.MILD and sense.words != (sense.name,):
                for form, _ in _inflections(sense.words[0]):
                    if form not in listed or len(sense.words) > 1:
                        self.states[form].append(sense)
        for senses in (*self.things.values(), *self.verbs.values(), *self.states.values()):
            senses.sort(key=lambda sense: (-len(sense.words), not sense.context))
        self.compound_starts = frozenset(phrase[0] for phrase in self.things if len(phrase) > 1)
        self.lemmas: dict[str, str] = {}
        self.tags: dict[str, str] = defaultdict(str)
        self._tag_words()
        self._known = frozenset(self.tags).union(
            *self.things, english.META, english.CONTRACTIONS, english.FILLERS
        )
        self._world_words = frozenset(self.verbs).union(*self.things, listed)
        self._near: dict[str, list[str]] = defaultdict(list)
        for word in sorted(self._known):
            for slip in (word, *_slips(word)):
                self._near[slip].append(word)

    def _tag_words(self) -> None:
        """Beside the verb forms: T thing, A adjective, H hazard, P praise, N number, F function word."""
        for verb in sorted(english.VERBS.union(self.verbs), key=lambda verb: (len(verb), verb)):
            for form, tag in _inflections(verb):
                self.tags[form] += tag
                if tag == "V" or form not in self.lemmas:
                    self.lemmas[form] = verb
        hazards = {form for word in english.HAZARDS for form, _ in _inflections(word)} | {"fell", "broken"}
        for tag, group in (
            ("T", {phrase[0] for phrase in self.things if len(phrase) == 1}),
            (
                "A",
                english.ADJECTIVES
                | english.MILD
                | {s.words[0] for ss in self.states.values() for s in ss if len(s.words) == 1},
            ),
            ("H", hazards),
            ("P", english.PRAISE),
            ("N", set(english.NUMBERS)),
            ("F", english.FUNCTION_WORDS),
        ):
            for word in group:
                self.tags[word] += tag

    def spelled(self, word: str) -> str:
        """The known word that a typo stands for. A real word is never changed."""
        if word in self._known or not 3 <= len(word) <= 20 or not word.isalpha():
            return word
        stretched = (re.sub(r"(.)\1{2,}", r"\1\1", word), re.sub(r"(.)\1{2,}", r"\1", word))
        for form in (*stretched, word + "g" if word.endswith("in") else ""):
            if form in self._known and (word.endswith("in") or form != word) and len(form) > 1:
                return form
        near = {known for slip in (word, *_slips(word)) for known in self._near.get(slip, ())}
        near = {
            known
            for known in near
            if len(known) > 2 and (known[0] == word[0] or sorted(known) == sorted(word))
        }
        if len(word) < 7:  # One slip only: a letter more, less or changed, or two neighbours swapped.
            near = {known for known in near if len(known) != len(word) or _one_slip_apart(known, word)}
        if len(word) == 3:
            near = {known for known in near if len(known) > 3 or sorted(known) == sorted(word)}
        if not near or word in _real_words():
            return word
        return min(
            near,
            key=lambda known: (
                sorted(known) != sorted(word),
                set(known) != set(word),
                len(known) <= len(word),
                (known,) not in self.things,
                known not in self._world_words,
                -_real_words().get(known, 0),
                known,
            ),
        )
