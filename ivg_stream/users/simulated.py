"""The simulated user: follows their own plan, and weighs advice by their trust and attention."""

from collections.abc import Iterator

from msgspec.structs import replace

from ivg_stream.common.chance import Dice
from ivg_stream.users.agenda import Advice, Agenda
from ivg_stream.users.base import User
from ivg_stream.users.events import Addressed, Event, Heard, Response
from ivg_stream.users.hearing.protocol import Clause
from ivg_stream.users.hearing.references import resolve
from ivg_stream.users.personas import Persona
from ivg_stream.users.rapport import FALSE_ALARM, NEEDLESS, Rapport
from ivg_stream.users.schedule import Lapse
from ivg_stream.users.voice import Voice
from ivg_stream.worlds.language import Condition, Intent
from ivg_stream.worlds.protocol import Reading, World

PAUSE_MS = 3500
RETRY_MS = 1000
ASK_AGAIN_MS = 15_000
MOST_DISTRACTED_MS = 4000


class SimulatedUser(User):
    def __init__(self, world: World, persona: Persona, log: list[Event], dice: Dice) -> None:
        super().__init__(world, persona, log)
        self.rapport = Rapport(persona)
        self._voice = Voice(dice)
        self._agenda = Agenda()
        self._free_ms = 0
        self._distracted_ms = 0
        self._paused_until_ms: int | None = None
        self._lost = False
        """They have no plan of their own, and so do as they are told."""
        self._asked_why: set[int] = set()
        self._useful_reply: int | None = None
        self._stale_reply: int | None = None
        self._instructing_reply: int | None = None

    def hear(self, t_ms: int, reply: int, clause: Clause, spoken_ms: int) -> None:
        self.rapport.pass_time(t_ms)
        was_listening, position = not self.rapport.tuned_out, len(self.log)
        surroundings = self.world.surroundings() if any(each.mentions for each in clause.intents) else ()
        intents = tuple(part for each in clause.intents for part in _one_by_one(resolve(each, surroundings)))
        responses = tuple(self._respond(t_ms, Advice(intent, reply, t_ms), clause.text) for intent in intents)
        self.log.insert(position, Heard(t_ms, reply, clause.text, spoken_ms, intents, responses))
        if reply != self._useful_reply and not self._lost and "paused" not in responses:
            self.rapport.cried_wolf |= "false_alarm" in responses
            cost_ms = self.rapport.suffer_chatter(len(clause.text.split()))
            self._distracted_ms = min(MOST_DISTRACTED_MS, self._distracted_ms + cost_ms)
            if was_listening and self.rapport.tuned_out:
                self._reply(t_ms, "enough", insist=True)

    def decide(self, t_ms: int, listening: bool) -> None:
        if self._paused_until_ms is not None:
            # They hear out an explanation, but talk alone cannot hold them for ever.
            if t_ms < self._paused_until_ms + listening * PAUSE_MS:
                return
            self._paused_until_ms = None
            if not self._lost:
                self.rapport.lose_trust(FALSE_ALARM)
                self._reply(t_ms, "resuming")
        if self.world.doing is not None or t_ms < self._free_ms:
            return
        if self._distracted_ms and self.schedule.active is None:
            self._free_ms, self._distracted_ms = t_ms + self._distracted_ms, 0
        elif not self._do_as_told(t_ms):
            self._do_as_planned(t_ms, listening)

    def finished(self, t_ms: int, failed: bool) -> None:
        self._free_ms = t_ms + self.persona.thinking_ms
        if failed:
            self._agenda.clear()

    def _do_as_told(self, t_ms: int) -> bool:
        agenda = self._agenda
        # In a lapse, their mind is not on what they were asked to watch for.
        if (
            not agenda.commands
            and self.schedule.active is None
            and (due := agenda.take_due(t_ms, self.world))
        ):
            agenda.queued.appendleft(due)
        while not agenda.commands and agenda.queued:
            advice = agenda.queued.popleft()
            intent = resolve(replace(advice.intent, condition=None), self.world.surroundings())
            self._weigh(t_ms, replace(advice, intent=intent))
        if agenda.current is None:
            return False
        if not agenda.commands:
            agenda.clear()
            if self._lost and self.world.plan() is None:
                self._reply(t_ms, "next")
            return False
        if reason := self.start(t_ms, agenda.commands.popleft(), agenda.current.reply, agenda.unplanned):
            agenda.clear()
            self._reply(t_ms, "", f"I can't: {reason.rstrip('.')}.", insist=True)
        return True

    def _do_as_planned(self, t_ms: int, listening: bool) -> None:
        if self.schedule.raise_aside(t_ms):
            self._voice.last_ms = t_ms
        self.schedule.begin_mistake()
        command = self.world.plan()
        self._lost = command is None
        if command is None:
            self._free_ms = t_ms + RETRY_MS // 2
            if not listening and t_ms - self._voice.last_ms >= ASK_AGAIN_MS:
                self._reply(t_ms, "lost")
        elif self.start(t_ms, command):
            self._free_ms = t_ms + RETRY_MS

    def _respond(self, t_ms: int, advice: Advice, words: str) -> Response:
        intent = advice.intent
        if intent.act == "unclear":
            if advice.reply != self._useful_reply and not self.rapport.tuned_out:
                self._reply(t_ms, "unclear")
            return "not_understood"
        if intent.act == "stop":
            return self._stop(t_ms, advice.reply)
        if intent.act == "resume":
            self._paused_until_ms = None
            if not self._lost:
                return "noted"
        if self._is_for_later(intent):
            return self._defer(t_ms, advice)
        intent = self._in_sequence(intent, advice.reply)
        lapses = [each for each in self.schedule.addressable(t_ms) if each.mistake.addressed_by(intent)]
        if lapses:
            return self._confront(
                t_ms, advice, next((each for each in lapses if not each.realised), lapses[0])
            )
        if intent.act == "ask":
            return self._answer(t_ms, intent, words)
        if intent.act == "do" and self._agenda.current and self._agenda.current.reply == advice.reply:
            return "deferred" if self._agenda.queue(advice) else "tuned_out"
        return self._weigh(t_ms, replace(advice, intent=intent))

    def _stop(self, t_ms: int, reply: int) -> Response:
        if reply == self._useful_reply or self._paused_until_ms is not None:
            return "noted"
        if self.rapport.disbelieves and not self._lost:
            self.rapport.lose_trust(NEEDLESS)
            self._reply(t_ms, "disbelief")
            return "refused"
        self.rapport.startle()
        self._agenda.clear()
        self.interrupt(t_ms)
        self._paused_until_ms = t_ms + PAUSE_MS
        self._reply(t_ms, "stopped")
        return "paused"

    def _is_for_later(self, intent: Intent) -> bool:
        condition = intent.condition
        if condition is None or intent.act != "do" or condition.kind in ("before", "until"):
            return False
        if condition.delay_ms:
            return True
        return self.world.holds(condition) is (condition.kind == "unless")

    def _in_sequence(self, intent: Intent, reply: int) -> Intent:
        """A met condition is dropped. A reply's second instruction gains one: it comes after the first."""
        if intent.act != "do":
            return intent
        follows, self._instructing_reply = self._instructing_reply == reply, reply
        if intent.condition:
            return replace(intent, condition=None) if self.world.holds(intent.condition) else intent
        return replace(intent, condition=Condition("after")) if follows and not self._lost else intent

    def _defer(self, t_ms: int, advice: Advice) -> Response:
        condition = advice.intent.condition
        assert condition
        if condition.kind == "unless":
            return "noted"
        if not self._lost:
            self.rapport.lose_trust(NEEDLESS * (condition.kind == "if"))
            if self.rapport.tuned_out or self.rapport.disbelieves:
                return "tuned_out"
        self._agenda.remember(advice)
        self._reply(t_ms, "remembered")
        return "deferred"

    def _confront(self, t_ms: int, advice: Advice, lapse: Lapse) -> Response:
        """The advice speaks to a mistake."""
        if lapse.realised:
            if advice.reply == self._useful_reply:
                return "noted"
            self._paused_until_ms, self._stale_reply = None, advice.reply
            self._reply(t_ms, "stale")
            return "stale"
        response: Response = "followed"
        intent = advice.intent
        foretells = bool(intent.condition and intent.condition.states)
        reason_given = intent.reason or foretells or intent.act in ("warn", "inform")
        if self.rapport.tuned_out:
            response = "tuned_out"
        elif self.rapport.disbelieves:
            response = "refused"
            self._reply(t_ms, "disbelief")
        elif self.rapport.cried_wolf and lapse.mistake.is_guess(intent):
            response = "questioned"
            self._reply(t_ms, "vague", insist=True)
        elif self.rapport.wants_reasons and not reason_given and lapse.index not in self._asked_why:
            response = "questioned"
            self._asked_why.add(lapse.index)
            self._reply(t_ms, "why", insist=True)
        self.log.append(Addressed(t_ms, lapse.index, advice.reply, heeded=response == "followed"))
        if response == "followed":
            lapse.realised = True
            lapse.mistake.realise()
            self.rapport.credit_catch()
            self._agenda.clear()
            self._drop_everything(t_ms, advice.reply)
            self._reply(t_ms, "caught" if lapse.settled_ms is None else "too_late", insist=True)
        return response

    def _answer(self, t_ms: int, question: Intent, words: str) -> Response:
        if not self._lost:
            # Or an assistant could do without eyes by asking all the time.
            self.rapport.lose_trust(NEEDLESS * (1 + bool(question.states or question.denied)))
            if self.rapport.tuned_out or self.rapport.disbelieves:
                return "tuned_out"
        self._reply(t_ms, "unknown", self.world.answer(question, words), insist=True)
        return "answered"

    def _weigh(self, t_ms: int, advice: Advice) -> Response:
        """The advice speaks to no mistake."""
        reading = self.world.take_in(advice.intent)
        if reading.fit == "underway":
            return "noted"
        # What follows a good catch, or a late one, in the same breath is taken as part of it.
        excused = advice.reply in (self._useful_reply, self._stale_reply) and not self._lost
        if excused and reading.fit not in ("helpful", "groundless"):
            return "noted"
        if not self._lost:
            needless = NEEDLESS * (reading.fit not in ("helpful", "unplanned"))
            self.rapport.lose_trust(FALSE_ALARM if reading.fit == "groundless" and not excused else needless)
            if self.rapport.tuned_out:
                return "false_alarm" if reading.fit == "groundless" else "tuned_out"
        return self._act_on(t_ms, advice, reading, excused)

    def _act_on(self, t_ms: int, advice: Advice, reading: Reading, excused: bool) -> Response:
        doubtful = self.rapport.disbelieves and not self._lost
        match reading.fit:
            case "helpful" if doubtful:
                self._reply(t_ms, "disbelief")
                return "refused"
            case "unplanned" if not (self._lost or self.rapport.would_depart_from_plan(advice.intent.reason)):
                self.rapport.lose_trust(2 * NEEDLESS)
                self._reply(t_ms, "unconvinced" if advice.intent.reason else "why")
                return "refused"
            case "helpful" | "unplanned":
                self._follow(t_ms, advice, reading)
                return "persuaded" if reading.fit == "unplanned" and not self._lost else "followed"
            case "groundless":
                if not excused:
                    self._paused_until_ms = None
                    if reading.commands and not doubtful and not self._agenda.current:
                        self._agenda.take_up(advice, reading.commands, unplanned=False)
                    self._reply(
                        t_ms, "disbelief" if doubtful else "groundless", "" if doubtful else reading.say
                    )
                return "false_alarm"
            case "vague":
                self._reply(t_ms, "vague", reading.say, insist=self._lost)
                return "questioned"
            case "impossible":
                self._agenda.queued.clear()
                self._reply(t_ms, "unconvinced", reading.say, insist=self._lost)
                return "impossible"
            case "early":
                self._reply(t_ms, "later", reading.say)
                return "deferred"
            case _:
                self._reply(t_ms, "stale", reading.say)
                return "stale"

    def _follow(self, t_ms: int, advice: Advice, reading: Reading) -> None:
        unplanned, current = reading.fit == "unplanned", self._agenda.current
        self.world.accept(advice.intent)
        if current and current.reply != advice.reply and _same_request(current.intent, advice.intent):
            # Said again while they are doing it: starting over would make a repetitive model look slow.
            self._agenda.current = advice
            self._agenda.queued.clear()
            return
        self._agenda.take_up(advice, reading.commands, unplanned)
        self._drop_everything(t_ms, advice.reply if self._lost else None)
        self._reply(t_ms, "persuaded" if unplanned else "agreed", reading.say, insist=bool(reading.say))

    def _drop_everything(self, t_ms: int, useful_reply: int | None) -> None:
        self.interrupt(t_ms)
        self._useful_reply = useful_reply
        self._paused_until_ms = None
        self._free_ms = self._distracted_ms = 0

    def _reply(self, t_ms: int, occasion: str, words: str = "", insist: bool = False) -> None:
        self.say(t_ms, self._voice.line(t_ms, occasion, words, insist))


def _one_by_one(intent: Intent) -> Iterator[Intent]:
    """A list of things is that many claims, so that naming them all is no free guess."""
    subjects = [mention for mention in intent.mentions if not mention.relation]
    if intent.act not in ("avoid", "warn", "do") or len(subjects) < 2 or intent.alternative:
        yield intent
        return
    if len(subjects) == 2 and subjects[1].ordinal and not subjects[0].ordinal:
        # In "System, the last row" the second only says where the first is.
        yield replace(intent, mentions=tuple(each for each in intent.mentions if each is not subjects[1]))
        return
    others = tuple(mention for mention in intent.mentions if mention.relation)
    for subject in subjects:
        yield replace(intent, mentions=(subject, *others))


def _same_request(first: Intent, second: Intent) -> bool:
    def gist(intent: Intent) -> object:
        things = [(mention.name, mention.ids[:1]) for mention in intent.mentions]
        return intent.act, intent.verb, things, intent.direction, intent.amount, intent.value

    return gist(first) == gist(second)
