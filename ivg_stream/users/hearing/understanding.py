"""Gives a clause its one meaning, from its words and the situation. Nothing after this reads words."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from ivg_stream.users.hearing.english import ANAPHORS, COLOURS
from ivg_stream.users.hearing.hints import with_hints
from ivg_stream.users.hearing.protocol import Clause, Listener
from ivg_stream.users.hearing.references import resolve
from ivg_stream.users.hearing.rows import Rows
from ivg_stream.worlds.language import Command, Intent, Mention, Situation
from ivg_stream.worlds.meanings import AMISS, APPROVED, DUE, FINE, MENTIONED, NAMED
from ivg_stream.worlds.protocol import World

LINES = 4
ANSWER_WITHIN_MS = 30_000
AT_ONCE_MS = 4000
_IDLE_HINTS = {APPROVED, FINE, DUE, "missing"}
_ONLY = re.compile(r"\W*(only|just) the \w+\W*$", re.I)
_CRY = re.compile(r"\W*not yet!\W*", re.I)
_LIST = re.compile(r"\w,? (and|or|then) ")


class Understanding:
    """Keeps the thread of the talk, which is part of the situation."""

    def __init__(self, listener: Listener, world: World) -> None:
        self._listener, self._world = listener, world
        self._lines: deque[str] = deque(maxlen=LINES)
        self._just_done: deque[str] = deque(maxlen=2)
        self._asked, self._asked_ms = "", 0
        self._answer: int | None = None
        self._moved_on = False
        """They have done something since they asked."""
        self._reply = -1
        self._spoken_of: list[str] = []
        self._named_in, self._named_ms = -1, -AT_ONCE_MS
        """The last reply that spoke of a thing, and when."""
        self._told: Command | None = None
        """What this reply has last asked for."""
        self._told_of: tuple[str, ...] = ()
        self._topic = ""
        self._rows = Rows()
        self._unsettled: Intent | None = None

    def said(self, t_ms: int, text: str, wants_answer: bool) -> None:
        self._lines.append(f"Person: {text}")
        if wants_answer:
            self._asked, self._asked_ms, self._answer, self._moved_on = text, t_ms, None, False

    def did(self, words: str) -> None:
        self._just_done.append(words)
        self._moved_on, self._unsettled = True, None

    def answers(self, reply: int) -> bool:
        """Whether a reply was the first to be begun after the user's last question or request."""
        return reply == self._answer

    def understand(self, t_ms: int, reply: int, clause: Clause) -> list[Intent]:
        awaited = self._asked and self._answer is None and t_ms - self._asked_ms < ANSWER_WITHIN_MS
        if awaited and reply != self._reply:
            self._answer = reply
        if reply != self._reply:
            self._reply, self._spoken_of, self._told, self._told_of = reply, [], None, ()
        situation = replace(self._situation(self.answers(reply)), more=clause.more)
        meanings = []
        for intent in self._read(reply, clause, situation):
            if reply != self._named_in:
                intent = self._with_antecedent(intent, situation)
            if reply == self._named_in or (intent.verb == "return" and t_ms - self._named_ms < AT_ONCE_MS):
                intent = _with_topic(intent, situation)
            if situation.asked and intent.act == "avoid" and not (intent.verb or intent.mentions):
                intent = replace(intent, act="inform")  # `Not yet` is an answer.
            elif _CRY.fullmatch(clause.text):
                meanings.append(Intent("stop"))
            if situation.asked and intent.act == "do" and not intent.verb and _ONLY.match(clause.text):
                intent = replace(intent, act="inform")  # So is `only the fries`.
            intent = _without_idle_pronouns(_without_asides(with_hints(intent, clause), clause.text))
            if intent.mentions:
                self._named_in, self._named_ms = reply, t_ms
            intent = resolve(intent, situation.things)
            meanings += [self._settle(part, situation) for part in _one_by_one(intent)]
        self._lines.append(f"Helper: {clause.text}")
        return meanings

    def again(self, intent: Intent) -> Intent:
        """For a step that has waited its turn, since what it takes may have changed."""
        if intent.actions and intent.claims and not intent.verb:
            return intent  # It was worked out from the rest of the reply, and its own words say less.
        self._topic = "" if any(self._topic == each.target for each in intent.actions) else self._topic
        situation, self._told, self._told_of = self._situation(False), None, ()
        meaning = self._settle(resolve(replace(intent, actions=(), doubt=None), situation.things), situation)
        return intent if meaning.doubt and intent.actions and not meaning.doubt.impossible else meaning

    def _read(self, reply: int, clause: Clause, situation: Situation) -> list[Intent]:
        text = self._rows.spelled_out(clause.text, situation.things, reply)
        clauses = [clause] if text == clause.text else self._listener.hear(text)
        intents = [intent for each in clauses for intent in self._listener.read(each, situation)]
        if intents and intents[-1].act == "do" and any(each.ordinal for each in intents[-1].mentions):
            self._rows.was_an_order()
        return intents

    def _settle(self, intent: Intent, situation: Situation) -> Intent:
        meaning = self._world.ground(intent, situation)
        asks_more = intent.verb not in ("", "use", "go") or any(
            each.name not in self._told_of and not (each.pronoun or each.relation) for each in intent.mentions
        )
        # A search takes in the walk to the place, and opening it.
        sought = self._told and self._told.verb == "find" and intent.verb in ("go", "open")
        sought = sought and all(each.verb == "walk" for each in meaning.actions)
        trails = self._told or (self._told_of and all(each.relation for each in intent.mentions))
        if meaning.act == "do" and (sought or (trails and meaning.doubt and not asks_more)):
            # After a step, `it's in the bedroom` only says more of it.
            return Intent("inform")
        self._told = meaning.actions[-1] if meaning.act == "do" and meaning.actions else self._told
        self._told_of += meaning.objects
        self._spoken_of += [each.thing for each in meaning.claims if each.state == MENTIONED]
        if meaning.act == "do":
            self._spoken_of *= not meaning.actions
            self._unsettled = meaning if meaning.doubt and not meaning.doubt.impossible else None
        # After `put it in the washer`, what the user has just handled says more than the words did.
        if any(each.to for each in meaning.actions):
            self._topic = ""
        elif meaning.actions or not any(
            m.words.split()[0] in (*ANAPHORS, "its") for m in meaning.mentions[:1]
        ):
            subjects = [each.thing for each in meaning.claims if each.state in (NAMED, AMISS)][::-1]
            things = [each.target for each in meaning.actions[::-1]] + subjects
            things += [each.thing for each in meaning.claims]
            self._topic = next(filter(None, things), self._topic)
        return meaning

    def _situation(self, answering: bool) -> Situation:
        world = self._world
        return Situation(
            tuple(world.surroundings()), world.describe(world.doing) if world.doing else "", tuple(self._just_done),
            tuple(self._lines), self._asked * answering, self._topic, tuple(self._spoken_of), False, self._unsettled,
        )  # fmt: skip

    def _with_antecedent(self, intent: Intent, situation: Situation) -> Intent:
        """In an answer, `it` is what the user asked about, unless it is an order about what they now hold."""
        first = intent.mentions[0] if intent.mentions else Mention()
        only_a_place = intent.act == "do" and not intent.verb and first.relation in ("in", "on")
        if not (situation.asked and (only_a_place or (not first.name and first.words in ANAPHORS))):
            return intent
        held = any(each.held for each in situation.things)
        if self._moved_on and intent.act != "inform" and held and not only_a_place:
            return intent
        asked = (each for clause in self._listener.hear(situation.asked) for each in clause.intents)
        named = [each for one in asked for each in one.mentions if each.name]
        # `Did I see to the bowl?` has no plain object.
        direct = [each for each in named if each.relation in ("", "with")]
        direct = direct or [each for each in named if each.relation == "to"]
        if (subject := next(iter(direct), None)) is None or subject.name in intent.objects:
            return intent
        if only_a_place:  # `On the shelf.`
            return replace(intent, mentions=(replace(subject, relation=""), *intent.mentions))
        first = replace(first, name=subject.name, qualities=subject.qualities)
        return replace(intent, mentions=(first, *intent.mentions[1:]))


def _with_topic(intent: Intent, situation: Situation) -> Intent:
    """The wording alone gives `it` a kind at best. The situation knows which very thing was spoken of."""
    topic = next((each for each in situation.things if each.id == situation.topic), None)
    first = intent.mentions[0] if intent.mentions else Mention()
    if topic is None or first.relation or first.words not in (*ANAPHORS, "that one", "those", "that"):
        return intent
    if first.name not in (topic.name, "") or (not first.name and any(each.held for each in situation.things)):
        return intent
    colours = tuple(each for each in topic.qualities if each in COLOURS)
    first = replace(first, name=topic.name, qualities=colours, ids=(topic.id,))
    return replace(intent, mentions=(first, *intent.mentions[1:]))


def _without_idle_pronouns(intent: Intent) -> Intent:
    """`That's right` and `that's everything` point at no thing."""
    idle = all(each == Mention(words=each.words, pronoun=True) for each in intent.mentions)
    plain = not (intent.verb or intent.states or intent.denied or {*intent.hints} - _IDLE_HINTS)
    return replace(intent, mentions=()) if intent.act == "inform" and idle and plain else intent


def _without_asides(intent: Intent, text: str) -> Intent:
    """In `System, the last row` and `Chirp, just below it`, the rest only says where or what the first is."""
    for at, (before, mention) in enumerate(pairwise(intent.mentions), 1):
        middle = mention.words.startswith("the middle") and not before.side
        placed = mention.ordinal or middle or (mention.pronoun and mention.side)
        bare = not (before.qualities or before.side or before.words.startswith(("the ", "that ", "this ")))
        restates = (placed or (mention.name == before.name and bare)) and not (
            before.ordinal or mention.relation
        )
        one = mention.words.startswith("the one") or (
            mention.words.endswith("one") and not _LIST.search(text)
        )
        one &= mention.relation in ("", before.relation)
        beside = mention.pronoun and mention.relation in ("near", "under")
        beside &= intent.verb not in ("put", "set_down")
        if before.name and not before.pronoun and (restates or one or beside):
            colours = sorted(COLOURS.intersection(mention.qualities).difference(before.qualities))
            described = replace(before, qualities=(*before.qualities, *colours * (one and not beside)))
            return replace(intent, mentions=(*intent.mentions[: at - 1], described))
    return intent


def _one_by_one(intent: Intent) -> Iterator[Intent]:
    """A list of things is that many claims, so that naming them all is no free guess."""
    subjects = [each for each in intent.mentions if not each.relation]
    if intent.act not in ("avoid", "warn", "do") or len(subjects) < 2 or intent.alternative:
        yield intent
        return
    others = tuple(each for each in intent.mentions if each.relation)
    spoken = [each for each in subjects if not each.guessed]
    for subject in (
        [each for each in spoken if each.name or each.ids or intent.value] or spoken or subjects[:1]
    ):
        yield replace(intent, mentions=(subject, *(_own_places(intent, subject) or others)))


def _own_places(intent: Intent, subject: Mention) -> tuple[Mention, ...]:
    """In `the keys go in the bag, and the hat on the shelf`, each thing has its own."""
    starts = [at for at, each in enumerate(intent.mentions) if not each.relation]
    spans = {
        intent.mentions[a]: intent.mentions[a + 1 : b] for a, b in pairwise([*starts, len(intent.mentions)])
    }
    return spans[subject] if all(spans.values()) else ()
