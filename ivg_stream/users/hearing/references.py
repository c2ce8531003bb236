"""Works out which of the things around the user an intent speaks of."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from ivg_stream.users.hearing import english
from ivg_stream.worlds.language import Intent, Mention, Percept

_SIDES: dict[str, Callable[[float], bool]] = {
    "left": lambda bearing: -170 < bearing < -5,
    "right": lambda bearing: 5 < bearing < 170,
    "ahead": lambda bearing: abs(bearing) <= 45,
    "behind": lambda bearing: abs(bearing) >= 110,
}
_NEAREST, _FARTHEST = english.words("nearest closest nearer closer"), english.words("farthest furthest far")


def resolve(intent: Intent, surroundings: Sequence[Percept]) -> Intent:
    """Fill each mention's `ids`, likeliest first. Several ids mean that the words fit several things."""
    by_id = {percept.id: percept for percept in surroundings}
    mentions: list[Mention] = []
    for mention in intent.mentions:
        found = _candidates(mention, surroundings, by_id, others=intent.objects)
        if mention.pronoun and not mention.guessed and len(mention.ids) == 1 and mention.ids[0] in by_id:
            found = [by_id[mention.ids[0]]]  # `It` stays the very thing that was spoken of.
        name = mention.name or (found[0].name if found else "")
        guessed = mention.guessed or (
            mention.pronoun and not (mention.name or mention.side or mention.ordinal)
        )
        guessed = guessed and not english.COLOURS.intersection(mention.qualities)
        mentions.append(
            replace(mention, name=name, ids=tuple(percept.id for percept in found), guessed=guessed)
        )
    return replace(intent, mentions=tuple(mentions))


def _candidates(
    mention: Mention, surroundings: Sequence[Percept], by_id: Mapping[str, Percept], others: Sequence[str]
) -> list[Percept]:
    if mention.name:
        found = [percept for percept in surroundings if percept.name == mention.name]
    elif mention.pronoun:
        found = [percept for percept in surroundings if percept.name not in others]
    else:
        found = _by_writing(mention, surroundings)
    for quality in mention.qualities:
        fitting = [percept for percept in found if _has(percept, quality, by_id)]
        # No red mug means no match. A word that describes nothing here, such as `lovely`, is passed over.
        label = mention.words.endswith(quality) and not english.LABELS.isdisjoint(mention.words.split())
        if (
            fitting
            or label
            or (quality in english.COLOURS and (not mention.name or all(map(_coloured, found))))
        ):
            found = fitting
    if mention.side:
        found = _on_side(found, mention.side, relative=bool(mention.name))
    if "other" in mention.qualities:
        in_hand = [percept for percept in surroundings if percept.held or percept.focus]
        found = [percept for percept in found if percept not in in_hand]
        if not mention.name:
            found = [percept for percept in found if percept.name in {each.name for each in in_hand}] or found
    if mention.ordinal:
        listed = sorted([p for p in found if p.in_view] or found, key=lambda percept: percept.distance)
        return listed[-1:] if mention.ordinal < 0 else listed[mention.ordinal - 1 : mention.ordinal]
    if found and (_NEAREST | _FARTHEST).intersection(mention.qualities):
        pick = min if _NEAREST.intersection(mention.qualities) else max
        return [pick(found, key=lambda percept: percept.distance)]
    found.sort(key=lambda p: (not p.held, not p.focus, not p.in_view, p.distance, abs(p.bearing)))
    if mention.relation and not mention.name:
        found.sort(key=lambda percept: percept.held)  # `put it in that` does not mean what is in the hand
    if found and (mention.pronoun or mention.words.startswith(("that ", "this ", "those ", "these "))):
        return [percept for percept in found if _attention(percept) == _attention(found[0])]
    return found


def _attention(percept: Percept) -> int:
    return 3 if percept.held else 2 if percept.focus else int(percept.in_view)


def _coloured(percept: Percept) -> bool:
    return not english.COLOURS.isdisjoint(percept.qualities)


def _written(percept: Percept) -> list[str]:
    return "".join(letter if letter.isalnum() else " " for letter in percept.text.lower()).split()


def _by_writing(mention: Mention, surroundings: Sequence[Percept]) -> list[Percept]:
    """A word that the world lacks may be written on something, as a label on a screen is."""
    said = set(mention.words.split()) - english.FUNCTION_WORDS
    scores = [(len(said.intersection(words)), -len(words)) for words in map(_written, surroundings)]
    best = max(scores, default=(0, 0))
    return [percept for percept, score in zip(surroundings, scores, strict=True) if score == best and best[0]]


def _has(percept: Percept, quality: str, by_id: Mapping[str, Percept]) -> bool:
    relation, _, name = quality.partition(" ")
    if name and relation == "near":
        return any(
            other.name == name
            and abs(other.bearing - percept.bearing) < 30
            and abs(other.distance - percept.distance) < 1
            for other in by_id.values()
        )
    if name and relation in english.RELATIONS:
        holder = by_id.get(percept.where)
        outer = by_id.get(holder.where) if holder else None
        return name in (percept.place, holder and holder.name, outer and outer.name)
    return quality in percept.qualities or set(quality.split()) <= set(_written(percept))


def _on_side(found: list[Percept], side: str, relative: bool) -> list[Percept]:
    fitting = [percept for percept in found if _SIDES[side](percept.bearing) and not percept.held]
    if fitting or not relative or not found:
        return fitting
    if side in ("left", "right"):  # `the left pan` of two that are both on the right
        return [(min if side == "left" else max)(found, key=lambda percept: percept.bearing)]
    return found
