"""Works out which thing a phrase means to this user, or what they must ask."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from ivg_stream.common.text import listed
from ivg_stream.worlds.engine.colours import NAMED
from ivg_stream.worlds.engine.scene import Thing
from ivg_stream.worlds.home.house import House
from ivg_stream.worlds.home.lexicon import FAMILIES, IN_EVERY_ROOM, LEXICON
from ivg_stream.worlds.home.script import rank_of, spoken
from ivg_stream.worlds.language import Mention, Percept

_SHADES = {"gray": "grey", "violet": "purple", "golden": "gold", "tan": "beige", "navy": "blue"}
_ALIKE = {"silver": "grey", "grey": "silver", "gold": "yellow", "yellow": "gold", "beige": "brown"}
"""Colours that light and shade make hard to tell apart."""
_SMALL_WORDS = frozenset(("the", "a", "an", "one", "thing", "that", "it", "with", "of", "for", "and", "your"))
LABEL_WORDS = 4
STRAIGHT_AHEAD = 12
"""Degrees. A hand that reaches forward finds what is this near to the middle."""
T = TypeVar("T")
Test = Callable[[Percept], bool]


class CannotFollow(Exception):
    """What the user says when they cannot act on an instruction."""

    def __init__(self, words: str, question: bool = False) -> None:
        super().__init__(words)
        self.question = question


def words_of(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W_]+", text.lower())}


def is_a(percept: Percept, name: str) -> bool:
    return percept.name == name or percept.name in FAMILIES.get(name, ())


class Referents:
    """The things that the user could mean by a phrase."""

    def __init__(
        self,
        house: House,
        percepts: Sequence[Percept],
        blind: bool = False,
        topic: str = "",
        in_mind: Collection[str] = (),
    ) -> None:
        """`topic` is the thing that was last spoken of."""
        self.house, self.blind, self.topic, self.in_mind = house, blind, topic, in_mind
        self.percepts = {percept.id: percept for percept in percepts}

    @property
    def at_hand(self) -> str:
        """What the user holds or is reaching for."""
        return self.house.body.held or self.house.body.target

    def one(self, mention: Mention, suits: Callable[[Thing], bool] | None = None, hint: str = "") -> str:
        """`suits` says which things the verb makes sense for. `hint` is further words about the thing."""
        found = self.all(mention, suits, hint)
        if len(found) == 1:
            return found[0].id
        what = re.sub(r"^(the|a|an|your|that|this) ", "", mention.words) or "one"
        if not found:
            if mention.pronoun and (not mention.qualities or " " not in mention.words):
                raise CannotFollow("What do you mean by that?", True)
            raise CannotFollow(
                f"I can't feel any {what} within reach." if self.blind else f"I don't see any {what}."
            )
        if self.blind:
            raise CannotFollow(f"Which one? I can feel {len(found)} of them.", True)
        names = list(dict.fromkeys(f"the {spoken(percept.id)}" for percept in found))
        raise CannotFollow(
            f"Which one: {listed(names, 'or')}?" if 1 < len(names) <= 3 else "Which one?", True
        )

    def all(
        self, mention: Mention, suits: Callable[[Thing], bool] | None = None, hint: str = ""
    ) -> list[Percept]:
        said = set(mention.words.split())
        # Hearing names a pronoun after its own best guess, which a colour or a label can overrule.
        guessed = (
            mention.pronoun and mention.qualities and said & {"one", "ones"} and not said & {"that", "this"}
        )
        named = mention.name and not (guessed or mention.guessed) and self._says_its_name(mention)
        if named and mention.pronoun and suits:
            named = any(
                is_a(each, mention.name) and suits(self.house.scene[each.id])
                for each in self.percepts.values()
            )
        found = [each for each in self.percepts.values() if not named or is_a(each, mention.name)]
        if mention.relation:
            found = [each for each in found if not each.held]
        if not named:  # `Sam` is not the note that speaks of Sam.
            found = [each for each in found if mention.pronoun or len(each.text.split()) <= LABEL_WORDS]
        narrowed = found
        for quality in (*mention.qualities, *hint.split()):
            narrowed = self._with_quality(narrowed, _SHADES.get(quality, quality), mention, bool(named))
        if not named and not mention.pronoun and narrowed is found:
            return []
        found = narrowed
        if suits:
            found = _prefer(found, lambda each: suits(self.house.scene[each.id]))
        if mention.name == "door" and not mention.qualities and not said & {"front", "main"}:
            found = _prefer(found, lambda each: each.distance < 2)
        if mention.name == "door":
            found = _prefer(found, lambda each: (each.id == "front_door") == bool(said & {"front", "main"}))
        if "other" in said:
            found = [each for each in found if not (each.held or each.id == self._attended()[0])]
        if mention.side or mention.ordinal or said & {"middle", "centre", "center"}:
            return self._by_position(found, mention)
        if said & {"nearest", "closest", "farthest", "furthest"} and found:
            return [(min if said & {"nearest", "closest"} else max)(found, key=lambda each: each.distance)]
        return self._likeliest(found, mention, bool(named))

    def _says_its_name(self, mention: Mention) -> bool:
        phrases = (mention.name.replace("_", " "), *LEXICON.things.get(mention.name, ()))
        by_label = mention.qualities and mention.words.split()[-1:] == [mention.qualities[-1]]
        return not by_label or any(
            words_of(each.partition("(")[0]) <= words_of(mention.words) for each in phrases
        )

    def _with_quality(
        self, found: list[Percept], quality: str, mention: Mention, named: bool
    ) -> list[Percept]:
        link, _, name = quality.partition(" ")
        if link in ("in", "on", "from", "under", "near") and (
            name in LEXICON.things or name in LEXICON.places
        ):
            return _prefer(found, lambda each: self._is_at(each, link, name))
        fitting = [
            each
            for each in found
            if quality in each.qualities or (words_of(quality) - _SMALL_WORDS or {""}) <= words_of(each.text)
        ]
        if quality in NAMED and not self.blind:
            # A wooden table may fairly be called brown, but a blue mug is never the red one.
            plain = [each for each in found if named and not NAMED.keys() & set(each.qualities)]
            alike = [each for each in found if _ALIKE.get(quality) in each.qualities]
            return [each for each in fitting if quality in each.qualities] or fitting or alike or plain
        labelled = re.search(r"\b(label+ed|marked|says|saying|reads)\b", mention.words)
        return fitting if fitting or (labelled and any(each.text for each in found)) else found

    def _is_at(self, percept: Percept, link: str, name: str) -> bool:
        if name in LEXICON.places:
            return percept.id == f"{name}_door" if percept.name == "door" else percept.place == name
        scene = self.house.scene
        if link != "near":
            return any(thing.name in (name, *FAMILIES.get(name, ())) for thing in scene.ancestors(percept.id))
        others = [each for each in self.percepts.values() if is_a(each, name) and each.place == percept.place]
        return any(self._gap(percept.id, other.id) < 0.3 for other in others if other.id != percept.id)

    def _gap(self, first: str, second: str) -> float:
        scene = self.house.scene
        (ax, ay, *_), (bx, by, *_) = scene.place(first), scene.place(second)
        span = (scene[first].size[0] + scene[second].size[0]) / 2
        return float(((ax - bx) ** 2 + (ay - by) ** 2) ** 0.5) - span

    def _attended(self) -> tuple[str, ...]:
        """What the user last went to, looked at or handled, and where they put it. Tidying up does not count."""
        house = self.house
        deeds = [
            deed for deed in house.deeds if not (deed.to and house.origins[deed.target].parent == deed.to)
        ]
        last = house.body.doing or next(reversed(deeds), None)
        return (last.target, last.to) if last else ("", "")

    def _by_position(self, found: list[Percept], mention: Mention) -> list[Percept]:
        alike = {each.name for each in found if rank_of(each.id)}
        if alike and (mention.ordinal or mention.side not in ("behind", "ahead")):
            # Each keeps its place in the whole row, though it is in the hand, open or out of reach.
            things = self.house.scene.things.values()
            ids = sorted((each.id for each in things if each.name in alike and rank_of(each.id)), key=rank_of)
            return [self.percepts[id] for id in _counted(ids, mention) if id in self.percepts]
        found = _prefer(
            [each for each in found if not each.held], lambda each: each.place == self.house.body.room
        )
        if mention.side == "behind":
            return [each for each in found if abs(each.bearing) > 90] or found
        if mention.side == "ahead":
            return sorted(
                _prefer(found, lambda each: each.distance < 1.5), key=lambda each: abs(each.bearing)
            )[:1]
        # A row is counted as by someone who faces it.
        if len({each.where for each in found}) == 1 and found[0].where:
            row = sorted(found, key=lambda each: self.house.scene[each.id].at[0])
        else:
            row = sorted(found, key=lambda each: each.bearing)
        return _counted(row, mention)

    def _likeliest(self, found: list[Percept], mention: Mention, named: bool) -> list[Percept]:
        def here(each: Percept) -> bool:
            return each.place == self.house.body.room

        pointing = mention.pronoun or mention.words.startswith(("that ", "this "))
        if set(mention.words.split()) & {"both", "all", "every"}:
            return _prefer(_prefer(found, lambda each: each.name == mention.name), here)
        found = _prefer(found, lambda each: each.held)
        if pointing and not mention.qualities:
            found = _prefer(found, lambda each: each.id == self.topic)
            found = _prefer(found, lambda each: each.id in self._attended())
            found = _prefer(found, lambda each: each.id == self._attended()[0])
        if self.blind:
            nearest = sorted(abs(each.bearing) for each in found)
            clear = len(nearest) > 1 and nearest[0] < STRAIGHT_AHEAD < nearest[1] - nearest[0]
            return [each for each in found if not clear or abs(each.bearing) == nearest[0]]
        if named or mention.qualities:
            found = _prefer(found, lambda each: each.id in self.in_mind)
        if mention.name in IN_EVERY_ROOM:
            found = _prefer(found, here)
        if named:
            found = _prefer(found, lambda each: each.id == mention.name)
            found = _prefer(found, lambda each: each.name == mention.name)
        loose = all("grab" in self.house.scene[each.id].kind.can for each in found)
        if not loose or len({each.name for each in found}) > 1:
            found = _prefer(found, here)
        if mention.name == "door" and found:
            return [min(found, key=lambda each: each.distance)]
        return _prefer(found, lambda each: each.in_view and each.distance < 2) if pointing else found


def _counted(row: list[T], mention: Mention) -> list[T]:
    if not (mention.side or mention.ordinal):
        return row[(len(row) - 1) // 2 : len(row) // 2 + 1]
    row = row[::-1] if mention.side == "right" else row
    return row[-1:] if mention.ordinal < 0 and not mention.side else row[max(0, mention.ordinal - 1) :][:1]


def _prefer(found: list[Percept], test: Test) -> list[Percept]:
    return [each for each in found if test(each)] or found
