"""Hearing by a language model. The clauses are the default listener's, so speech takes the same time."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, get_args

from ivg_stream.users.consultant import Consultant
from ivg_stream.users.hearing.parser import RuleListener
from ivg_stream.users.hearing.protocol import Clause, Listener
from ivg_stream.worlds.language import Act, Condition, Intent, Lexicon, Mention, Situation

_MAX_ANSWER = 4000
_DIRECTIONS = ("left", "right", "forward", "back", "around", "up", "down")
_GENERAL_STATES = ("wrong", "missing", "again", "early")
_UNITS = {unit + ending: unit for unit in ("step", "degree") for ending in ("", "s")} | {
    "m": "m", "meters": "m", "metres": "m", "s": "s", "seconds": "s", "oclock": "oclock", "percent": "percent",
}  # fmt: skip
_ACTS: dict[str, Act] = {act: act for act in get_args(Act)}
_SYSTEM = """\
A helper is talking to a person who is busy with a task. Label what the helper says.
Answer with one JSON object for each thing that is said, and nothing else.

"act" is one of:
do: an instruction, even a polite one
avoid: do not do or use this
warn: a problem or danger
stop: pause
resume: go on
ask: a real question
inform: praise or a description
unclear: anything else

"verb" is one of: {verbs}
"objects" are from: {things}
"states" are from: {states}
Add only if they are said: "when" (states to wait for), "direction", "amount", "unit", "value".

Helper: Could you {verb} the {thing}?
{{"act": "do", "verb": "{verb}", "objects": ["{thing}"]}}
Helper: Hold on!
{{"act": "stop"}}
Helper: That's the wrong {other}.
{{"act": "warn", "objects": ["{other}"], "states": ["wrong"]}}
Helper: Don't {verb} the {other}.
{{"act": "avoid", "verb": "{verb}", "objects": ["{other}"]}}
Helper: Nicely done.
{{"act": "inform"}}"""


class ModelListener(Listener):
    def __init__(self, lexicon: Lexicon, consultant: Consultant) -> None:
        self._rules = RuleListener(lexicon)
        self._consultant = consultant
        self._things = _names({**lexicon.things, **lexicon.places})
        self._verbs = _names(lexicon.verbs)
        self._states = _names({**lexicon.states, **dict.fromkeys(_GENERAL_STATES, ())})
        things = [*lexicon.things, *lexicon.places] or ["thing"]
        self._system = _SYSTEM.format(
            verbs=", ".join(lexicon.verbs),
            things=", ".join(things),
            states=", ".join([*lexicon.states, *_GENERAL_STATES]),
            verb=next(iter(lexicon.verbs), "take"),
            thing=things[0],
            other=things[len(things) // 2],
        )

    def hear(self, text: str) -> Sequence[Clause]:
        return self._rules.hear(text)

    def read(self, clause: Clause, situation: Situation) -> tuple[Intent, ...]:
        intents = None
        if any(letter.isalnum() for letter in clause.text):
            reason = any(intent.reason for intent in clause.intents)
            intents = self._ask(f"{_described(situation)}Helper: {clause.text}", reason)
        return intents or (Intent("unclear"),)

    def _ask(self, prompt: str, reason: bool) -> tuple[Intent, ...] | None:
        def read(answer: str) -> tuple[Intent, ...] | None:
            # A small model may go on to invent the helper's next line.
            answer = answer[:_MAX_ANSWER].strip().removeprefix("Helper:").partition("Helper:")[0]
            found = (self._intent(fields, reason) for fields in _objects(answer))
            return tuple(dict.fromkeys(intent for intent in found if intent)) or None

        return self._consultant.ask(self._system, prompt, read)

    def _intent(self, fields: Mapping[str, Any], reason: bool) -> Intent | None:
        act = _ACTS.get(_plain(fields.get("act")))
        if act is None:
            return None
        mentions = tuple(
            Mention(self._things.get(word, ""), word, pronoun=word in ("it", "that", "them"))
            for word in _words(fields.get("objects") or fields.get("object"))
        )
        awaited = self._known_states(fields.get("when"))
        direction = _plain(fields.get("direction"))
        amount = re.match(r"\d{1,9}(\.\d{1,6})?", str(fields.get("amount")))
        return Intent(
            act,
            self._verbs.get(_plain(fields.get("verb")), ""),
            mentions,
            self._known_states(fields.get("states")),
            condition=Condition("when", states=awaited) if awaited else None,
            direction=direction if direction in _DIRECTIONS else "",
            amount=float(amount[0]) if amount else 0,
            unit=_UNITS.get(_plain(fields.get("unit")), ""),
            value=str(fields.get("value") or ""),
            reason=reason,
        )

    def _known_states(self, said: object) -> tuple[str, ...]:
        return tuple(self._states[word] for word in _words(said) if word in self._states)


def _described(situation: Situation) -> str:
    facts = {
        "The person holds": [thing.name for thing in situation.things if thing.held],
        "They see": list(dict.fromkeys(thing.name for thing in situation.things if thing.in_view)),
        "They have just done this": situation.just_done,
        "They are doing this": [situation.doing] * bool(situation.doing),
        "Said so far": situation.lines,
    }
    return "".join(f"({title}: {'; '.join(items)})\n" for title, items in facts.items() if items)


def _names(table: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    synonyms = {_plain(phrase): name for name, phrases in table.items() for phrase in phrases}
    names = synonyms | {_plain(name): name for name in table}
    return {word + ending: name for word, name in names.items() for ending in ("s", "es")} | names


def _plain(value: object) -> str:
    return (
        " ".join(value.lower().replace("_", " ").split()).removeprefix("the ")
        if isinstance(value, str)
        else ""
    )


def _words(value: object) -> list[str]:
    items = value if isinstance(value, list) else _plain(value).split(",")
    return [word for word in map(_plain, items) if word]


def _objects(answer: str) -> list[dict[str, Any]]:
    """Every flat JSON object in the answer, or failing that its `key: value` pairs."""
    found = []
    for text in re.findall(r"\{[^{}]*\}", answer) or [answer]:
        try:
            data = json.loads(text)
        except (ValueError, RecursionError):
            pairs = re.findall(r"""\b(\w+)["']?\s*[:=]\s*(?:\[([^\]]*)|["']?([\w ]*))""", text)
            data = {key: re.sub("[\"']", "", items or item) for key, items, item in pairs}
        if isinstance(data, dict):
            found.append({key.lower(): value for key, value in data.items()})
    return found
