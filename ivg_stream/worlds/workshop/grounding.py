"""Settles a clause in the worker's terms, in which a thing is its kind: `m5_bolt`, `torque_wrench`."""

import re

from msgspec.structs import replace

from ivg_stream.worlds.language import Claim, Command, Doubt, Intent, Mention, Situation
from ivg_stream.worlds.meanings import APPROVED, DUE, FINE, claims_of
from ivg_stream.worlds.workshop.lexicon import loose_names
from ivg_stream.worlds.workshop.procedure import OPPOSITE, TIMER, TOGGLES, key
from ivg_stream.worlds.workshop.room import Room
from ivg_stream.worlds.workshop.slips import IDENTIFIED, actions

_VERBS = {
    "": "use", "take": "use", "put": "use", "finish": "use", "point": "use", "return": "put_back", "look": "look_at",
    "show": "raise", "read": "use",
}  # fmt: skip


class Grounding:
    def __init__(self, intent: Intent, situation: Situation, room: Room) -> None:
        self.intent, self.room, self.articles = intent, room, room.procedure.articles
        things = room.scene.things
        recent = [room.body.held, room.body.target * (not room.body.committed), *reversed(room.handled)]
        self.recent = [things[id].name for id in recent if id in things and things[id].name in self.articles]
        """What the worker has in mind, the latest first."""
        if intent.verb == "flip" or intent.direction in (*OPPOSITE, "around"):
            self.recent.sort(key=lambda id: not room.procedure.has_arrow(id))
        ways = (intent.direction, *(each.side for each in intent.mentions if each.name == "arrow"))
        self.topic, self.facing = situation.topic, next((each for each in ways if each in OPPOSITE), "")

    def meaning(self) -> Intent:
        intent = self.intent
        if intent.act not in ("do", "avoid"):
            claims = (*claims_of(intent, self._kinds), *self._observations())
            return replace(intent, claims=claims * (intent.act in ("warn", "inform", "ask")))
        if intent.alternative:
            return replace(intent, doubt=Doubt("Which one?"))
        if action := self._action():
            return replace(intent, actions=(action,))
        return intent if intent.act == "avoid" and not intent.objects else replace(intent, doubt=Doubt())

    def _kinds(self, mention: Mention) -> list[str]:
        """At most one. Of several that fit the words, it is the one in mind, or else the one that is due."""
        procedure, said = self.room.procedure, {*key(mention.words).split("_"), f"{self.intent.amount:g}"}
        found = [mention.name] * (mention.name in self.articles) or loose_names(procedure).get(
            mention.name, []
        )
        described = mention.pronoun and mention.qualities and mention.words not in ("it", "them")
        if mention.guessed or (described and self.recent):
            found = self.recent[:1]
        # `The red one` and `the other bolt` are sought among the look-alikes of the plain meaning.
        found = [
            *found,
            *(each for id in found for each in procedure.family(id) if mention.qualities or mention.guessed),
        ]
        if mention.pronoun and found:
            alike = (each for each in self.articles.values() if each.role == self.articles[found[0]].role)
            found += [each.id for each in alike if each.colour in mention.qualities]
        fit = {id: len(said & self._words(id)) for id in found}
        found = [id for id in fit if fit[id] == max(fit.values())]
        if said & {"other", "correct", "right", "different"} and len(found) > 1:
            found = [id for id in found if id not in self.recent[:1]]
        due = [step.thing for step in procedure.steps if step.index not in self.room.checklist.done]
        order = [
            *self.recent[: 3 if "wrong" in self.intent.states else 1],
            *due[:1],
            *self.recent[:3],
            self.topic,
            *due,
            *found,
        ]
        return [id for id in order if id in found][:1]

    def _words(self, id: str) -> set[str]:
        label = key(self.articles[id].label)
        return {*id.split("_"), self.articles[id].colour, label, *re.findall(r"^\d+", label)}

    def _named(self) -> list[str]:
        mentions = sorted(self.intent.mentions, key=lambda each: (each.guessed, bool(each.relation)))
        return list(dict.fromkeys(id for mention in mentions for id in self._kinds(mention)))

    def _setting(self, things: list[str]) -> tuple[str, str]:
        """The thing and the setting that the words give, by its name or by its number alone."""
        intent = self.intent
        said = f"_{key(' '.join([intent.value, *(each.words for each in intent.mentions)]))}_"
        numbers = [intent.amount, *map(float, re.findall(r"^\d*\.?\d+", intent.value))]
        for id in things or self.recent[:3]:
            for each in self.articles[id].settings[id == TIMER :]:
                spelt = any(f"_{key(form)}_" in said for form in (each, each.replace(" ", "")))
                if spelt or any(0 < float(number) in numbers for number in re.findall(r"^\d*\.?\d+", each)):
                    return id, each
        return "", ""

    def _observations(self) -> list[Claim]:
        """`It is on 12 Nm`, `the arrow points left` and `that is the M6`, unless they are said with approval."""
        intent, things = self.intent, self._named()
        if {APPROVED, FINE}.intersection(intent.hints):
            return []
        thing, value = self._setting(things) if not (things and self.facing) else (things[0], self.facing)
        plain = intent.act == "inform" and not (intent.states or intent.denied or DUE in intent.hints)
        exact = (
            id
            for mention in intent.mentions
            for id in self._kinds(mention)
            if not (mention.guessed or mention.relation)
            and (mention.name == id or loose_names(self.room.procedure).get(mention.name) == [id])
        )
        return [Claim(thing, value)] * bool(value) + [Claim(id, IDENTIFIED) for id in exact if plain]

    def _action(self) -> Command | None:
        intent, things = self.intent, self._named()
        verb = _VERBS.get(intent.verb, intent.verb)
        names = {each.name for each in intent.mentions}
        for step in self.room.procedure.steps:
            removal = step.verb == "remove" and step is self.room.checklist.due and things == [step.thing]
            if names == {step.name} or (removal and verb == "use"):
                return actions(step)[0]
        if intent.direction == "around" and verb == "use":
            verb, things = "flip", things or self.recent[:1]
        if names == {"lid"} and verb in ("use", "put_back", "remove"):
            verb = "open" if verb == "remove" else "close"
        if verb == "use" and TIMER in things:
            verb = "wait"
        if verb == "wait" or (verb == "raise" and not things):
            return Command(verb)
        owner, value = self._setting(things)
        if value and not things:
            things = [owner]
        if value and verb in ("set", "adjust", "use", "flip", "check", "put_back"):
            return Command("set", owner, value=value)
        guessed = all(each.guessed for each in intent.mentions)
        if verb in TOGGLES and guessed:
            things = loose_names(self.room.procedure).get("power" if verb.startswith("turn") else "lid", [])
            things = [id for id in (self.topic, *self.recent[:1], *things) if id in things]
        if not things:
            return None
        thing, other = things[0], "".join(things[1:2])
        role = self.articles[thing].role
        if verb == "work" or (
            verb == "use" and role != "tool" and other and self.articles[other].role == "tool"
        ):
            tool = next((id for id in things if self.articles[id].role == "tool"), "")
            work = next((id for id in things if id != tool), "")
            if any(step.verb == "use" and step.place == work for step in self.room.procedure.steps):
                return Command("work", work, tool, value)
            return Command("use", tool or work, value=value)
        if verb == "adjust" and other and self.articles[other].role == role:
            return Command("use", other)  # `Swap the M6 bolt for the M5 bolt.`
        if role == "part" and self.facing and verb in ("use", "flip", "set"):
            return Command("use", thing, value=self.facing)
        if verb == "use" or (verb == "set" and role == "part"):
            return Command(
                "use",
                thing,
                other * (role != "fixture" and bool(other) and self.articles[other].role != role),
            )
        return Command(verb, thing)
