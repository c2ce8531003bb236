"""How the simulated user weighs each clause of advice, by their plan, their trust and their attention."""

import re
from collections import deque

from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.users.agenda import HeardIntent
from ivg_stream.users.base import User
from ivg_stream.users.events import Addressed, Heard, Puzzled, Response
from ivg_stream.users.hearing.protocol import Clause
from ivg_stream.users.rapport import FALSE_ALARM, NEEDLESS
from ivg_stream.users.schedule import MistakeProgress
from ivg_stream.users.state import CROSSED_MS, PAUSE_MS, UserState
from ivg_stream.worlds.language import Condition, Intent
from ivg_stream.worlds.meanings import AFTERWARDS, APPROVED, REMARKED
from ivg_stream.worlds.protocol import Fit, Reading

MOST_DISTRACTED_MS = 4000
JUST_TOLD_MS = 15_000
JUST_CAUGHT_MS = 5000
"""A bare `go back` this soon after a correction is about the same mistake."""


class _Turn(Struct):
    """How the reply that is being heard has gone so far."""

    reply: int
    useful: bool = False
    """It has caught a mistake, or given a step to a user who needed one."""
    apt: bool = False
    """It has spoken to a mistake, heeded or not."""
    instructed: bool = False
    contrasted: bool = False
    """It has set one thing against a step that is in turn."""
    alarmed: bool = False
    """It has told the user to stop, which sets it apart from a recital."""
    stopped_at: set[str] = set()
    """What they held, or were reaching for, when it did."""
    encouraged: bool = False
    """It has asked for the very mistake that is under way."""
    on_track: set[str] = set()
    """The things of which it has named a step that is in turn or done, or said what is so."""
    sighted: Intent | None = None
    """It has said what is in their hand, as in `that's a lemon`, which shows that the speaker can see."""
    appends: bool = False
    """It has said `then` or the like, so its steps follow those that they already have."""
    words: int = 0
    departures: list[HeardIntent] = []
    """What it asks that is against the user's plan. They hear the reply out first."""


class Responder:
    def __init__(self, user: User, state: UserState) -> None:
        self._user, self._world, self._state = user, user.world, state
        self._rapport, self._agenda = state.rapport, state.agenda
        self._voice, self._understanding = state.voice, state.understanding
        self._turn, self._turns = _Turn(-1), 0
        self._told: deque[tuple[int, str]] = deque(maxlen=12)
        self._caught_ms = -JUST_CAUGHT_MS
        self._asked_why: set[int] = set()
        self._doubted: tuple[int, int] | None = None
        """The mistake whose correction they last doubted, and the turn in which they did."""

    def hear(self, t_ms: int, reply: int, clause: Clause, spoken_ms: int) -> None:
        self._rapport.pass_time(t_ms)
        if reply != self._turn.reply:
            self._end_turn(t_ms)
            self._turn, self._turns = _Turn(reply), self._turns + 1
        turn = self._turn
        intents = [self._in_sequence(each) for each in self._understanding.understand(t_ms, reply, clause)]
        position = len(self._user.log)
        responses = [self._respond(t_ms, HeardIntent(intent, reply, t_ms), clause.text) for intent in intents]
        turn.sighted = next(filter(self._names_what_is_at_hand, intents), turn.sighted)
        if not turn.apt:
            words = " ".join([clause.text, *(name for each in intents for name in each.objects)])
            self._told.append((t_ms, re.sub(r"[^a-z0-9%]+", " ", f" {words} ".lower())))
        turn.words += len(clause.text.split()) * (responses != ["paused"])
        if not clause.more:
            for advice in turn.departures:
                response = self._weigh(t_ms, advice, heard_out=True)
                if advice.intent in intents:
                    responses[intents.index(advice.intent)] = response
                else:
                    intents.append(advice.intent)
                    responses.append(response)
            self._end_turn(t_ms)
        # A step that waits is settled when its turn comes, so a doubt about it now is none.
        logged = (
            replace(a, doubt=None) if b == "deferred" else a for a, b in zip(intents, responses, strict=True)
        )
        self._user.log.insert(position, Heard(t_ms, reply, clause.text, spoken_ms, (*logged,), (*responses,)))

    def take_up_again(self, t_ms: int, advice: HeardIntent) -> None:
        """A step that has waited its turn."""
        intent = self._understanding.again(replace(advice.intent, condition=None))
        if self._weigh(t_ms, replace(advice, intent=intent), heard_out=True) == "questioned" or intent.doubt:
            self._user.log.append(Puzzled(t_ms, advice.reply))

    def pause_ran_out(self) -> None:
        if not (self._state.lost or self._turn.apt):
            self._rapport.raise_alarm(FALSE_ALARM)

    def has_just_told(self, t_ms: int, *groups: tuple[str, ...]) -> bool:
        """Whether they have heard a phrase of every group, other than while being put right."""
        told = "".join(words for told_ms, words in self._told if t_ms - told_ms < JUST_TOLD_MS)
        return all(any(f" {phrase.lower()} " in told for phrase in group) for group in groups)

    def _end_turn(self, t_ms: int) -> None:
        """A reply that was of no use costs attention, once it is over."""
        turn, was_listening = self._turn, not self._rapport.tuned_out
        wanted = turn.useful or turn.apt or self._state.lost or self._understanding.answers(turn.reply)
        if turn.words and not wanted:
            cost_ms = self._rapport.suffer_chatter(turn.words)
            self._state.distracted_ms = min(MOST_DISTRACTED_MS, self._state.distracted_ms + cost_ms)
            if was_listening and self._rapport.tuned_out:
                self._voice.retort(t_ms, "enough")
        turn.words, turn.departures = 0, []

    def _respond(self, t_ms: int, advice: HeardIntent, words: str) -> Response:
        intent, turn = advice.intent, self._turn
        if intent.act == "unclear":
            if self._state.lost and not turn.useful:
                self._voice.retort(t_ms, "unclear")
            return "not_understood"
        if intent.act == "stop":
            return self._stop(t_ms)
        if intent.act == "resume":
            self._state.paused_until_ms = None
            if not self._state.lost:
                return "noted"
        if self._is_for_later(intent):
            return self._defer(advice)
        if lapse := self._corrected(t_ms, intent):
            return self._confront(t_ms, advice, lapse)
        if intent.act == "ask":
            return self._answer(t_ms, intent, words)
        if intent.act == "do" and (current := self._agenda.current):
            turn.appends |= AFTERWARDS in intent.hints
            if turn.appends or current.reply == advice.reply:
                return self._queue(advice, current)
        return self._weigh(t_ms, advice, heard_out=False)

    def _queue(self, advice: HeardIntent, current: HeardIntent) -> Response:
        """A step that they have in hand, or have from an earlier reply, is not done twice."""
        intent, queued = advice.intent, self._agenda.queued
        known = [each for each in (current, *queued) if each.reply != advice.reply or not queued]
        repeats = any(each.intent.actions == intent.actions for each in known)
        if repeats and intent.actions and intent.objects and "again" not in intent.hints:
            return "noted"
        return "deferred" if self._agenda.queue(advice, self._turn.appends) else "tuned_out"

    def _corrected(self, t_ms: int, intent: Intent) -> MistakeProgress | None:
        if slip := self._corrected_too_soon(intent):
            # Whoever warns of what the hand is going for has seen the mistake, so it has shown.
            reached_for = self._turn.stopped_at | self._at_hand()
            warns = self._alarms(intent) and not slip.mistake.is_guess(intent)
            if warns and reached_for.intersection(intent.objects):
                self._user.schedule.cue(t_ms, slip)
        lapses = sorted(self._user.schedule.addressable(t_ms), key=lambda lapse: lapse.realised)
        self._turn.encouraged |= any(
            not each.realised and each.mistake.encouraged_by(intent) for each in lapses
        )
        # `Keep the onion, though it isn't on the ticket` is no warning.
        if self._turn.encouraged and not (intent.act in ("do", "avoid") and intent.verb):
            return None
        meant = [intent]
        wants_another = intent.act == "do" and any(
            each.name and not each.relation for each in intent.mentions
        )
        if (sighted := self._turn.sighted) and wants_another and self._sets_aside(intent):
            # `That's a tortilla, and you need cheese` finds fault with the tortilla.
            fault = Intent("warn", mentions=sighted.mentions, states=("wrong",))
            meant += [fault] * (APPROVED not in sighted.hints)
        lapse = next((each for each in lapses if any(map(each.mistake.addressed_by, meant))), None)
        # They may have been talked back into a mistake that they had seen.
        return None if lapse and lapse.realised and self._world.interpret(intent).fit == "helpful" else lapse

    def _stop(self, t_ms: int) -> Response:
        self._turn.alarmed, self._turn.encouraged = True, False
        if self._turn.useful or self._state.paused_until_ms is not None:
            return "noted"
        if self._rapport.disbelieves and not self._state.lost:
            self._rapport.lose_trust(NEEDLESS)
            return "refused"
        self._rapport.startle()
        self._agenda.clear()
        self._turn.stopped_at = self._at_hand()
        self._user.interrupt(t_ms)
        self._state.paused_until_ms = t_ms + PAUSE_MS
        self._voice.retort(t_ms, "stopped")
        return "paused"

    def _is_for_later(self, intent: Intent) -> bool:
        condition = intent.condition
        if condition is None or intent.act != "do" or condition.kind in ("before", "until"):
            return False
        return bool(condition.delay_ms) or self._world.holds(condition) is (condition.kind == "unless")

    def _in_sequence(self, intent: Intent) -> Intent:
        """A met condition is dropped. A reply's second instruction gains one: it comes after the first."""
        if intent.act != "do":
            return intent
        follows, self._turn.instructed = self._turn.instructed, True
        if intent.condition:
            met = intent.condition.kind != "unless" and self._world.holds(intent.condition)
            return replace(intent, condition=None) if met else intent
        return replace(intent, condition=Condition("after")) if follows and not self._state.lost else intent

    def _defer(self, advice: HeardIntent) -> Response:
        condition = advice.intent.condition
        assert condition
        if condition.kind == "unless":
            return "noted"
        if not self._state.lost:
            self._rapport.lose_trust(NEEDLESS * (condition.kind == "if"))
            if self._rapport.tuned_out or self._rapport.disbelieves:
                return "tuned_out"
        self._agenda.remember(advice)
        return "deferred"

    def _confront(self, t_ms: int, advice: HeardIntent, lapse: MistakeProgress) -> Response:
        """The advice corrects a mistake."""
        intent, rapport, turn = advice.intent, self._rapport, self._turn
        if lapse.mended:
            if not lapse.realised:
                lapse.realised = not self._takes_for_a_guess(intent, lapse)
                self._user.log.append(Addressed(t_ms, lapse.index, advice.reply, heeded=lapse.realised))
            turn.apt, turn.departures = True, []
            self._carry_on()
            return "noted" if turn.useful or self._world.interpret(intent).fit == "underway" else "stale"
        response: Response = "followed"
        foretells = bool(intent.condition and intent.condition.states)
        reason_given = intent.reason or foretells or intent.act in ("warn", "inform")
        if rapport.tuned_out:
            response = "tuned_out"
        elif not rapport.would_look_again(lapse.settled_ms is not None and not self._insists(intent, lapse)):
            response, self._doubted = "refused", (lapse.index, self._turns)
            self._voice.retort(t_ms, "unconvinced")
        elif self._takes_for_a_guess(intent, lapse):
            response, self._doubted = "questioned", (lapse.index, self._turns)
            self._voice.retort(t_ms, "why" if intent.act == "do" and intent.objects else "vague")
        elif rapport.wants_reasons and not reason_given and lapse.index not in self._asked_why:
            response = "questioned"
            self._asked_why.add(lapse.index)
            self._voice.retort(t_ms, "why")
        turn.apt = True
        self._user.log.append(Addressed(t_ms, lapse.index, advice.reply, heeded=response == "followed"))
        if response == "followed":
            calm = not self._alarms(intent) or lapse.settled_ms is not None
            recited = calm and self._could_be_a_guess(intent, lapse)
            rapport.credit_catch(recited, lapse.mistake.ruinous)
            lapse.realised, turn.departures, self._caught_ms = True, [], t_ms
            lapse.mistake.realise()
            self._agenda.clear()
            self._drop_everything(t_ms, useful=True)
            self._voice.acknowledge(t_ms, "caught" if lapse.settled_ms is None else "too_late")
        return response

    def _takes_for_a_guess(self, intent: Intent, lapse: MistakeProgress) -> bool:
        suspect = self._rapport.suspects_guessing(self._alarms(intent)) and not self._insists(intent, lapse)
        return suspect and self._could_be_a_guess(intent, lapse)

    def _insists(self, intent: Intent, lapse: MistakeProgress) -> bool:
        """An assistant that is doubted, and at once names the same thing again, is no longer reciting."""
        return _names(intent) and self._doubted == (lapse.index, self._turns - 1)

    def _could_be_a_guess(self, intent: Intent, lapse: MistakeProgress) -> bool:
        return not self._sets_aside(intent) and lapse.mistake.is_guess(intent)

    def _names_what_is_at_hand(self, intent: Intent) -> bool:
        seen = {each.name for each in intent.mentions if each.name and not each.pronoun}
        return intent.act in ("inform", "warn") and len(seen) == 1 and seen <= self._at_hand()

    def _sets_aside(self, intent: Intent) -> bool:
        """Whether the reply has named what is at hand, and now speaks of something else."""
        sighted = self._turn.sighted
        return sighted is not None and set(sighted.objects).isdisjoint(intent.objects)

    def _at_hand(self) -> set[str]:
        return {each.name for each in self._world.surroundings() if each.held or each.focus}

    def _alarms(self, intent: Intent) -> bool:
        """Only a bare step could be part of a recital."""
        return self._turn.alarmed or intent.act in ("avoid", "warn") or not _names(intent)

    def _answer(self, t_ms: int, question: Intent, words: str) -> Response:
        if self._turn.useful and not self._state.lost:
            return "noted"
        if not self._state.lost:
            # Or an assistant could do without eyes by asking all the time.
            self._rapport.lose_trust(NEEDLESS * (1 + bool(question.states or question.denied)))
            if self._rapport.tuned_out or self._rapport.disbelieves:
                return "tuned_out"
        self._voice.retort(t_ms, "unknown", self._world.answer(question, words))
        return "answered"

    def _weigh(self, t_ms: int, advice: HeardIntent, heard_out: bool) -> Response:
        """The advice corrects no mistake."""
        intent, turn, rapport = advice.intent, self._turn, self._rapport
        reading = self._world.take_in(intent)
        if intent.act == "do" and intent.objects and not (intent.condition or turn.apt):
            rapport.note_step(in_turn=reading.fit == "underway")
        if reading.fit == "underway" or (reading.fit == "groundless" and self._is_plainly_so(intent)):
            return self._note(intent)
        if self._state.lost:
            return self._act_on(t_ms, advice, reading)
        turn.on_track.update(intent.objects if reading.fit == "done" else ())
        # What follows a good catch, or a late one, in the same breath is taken as part of it.
        if advice.reply == turn.reply and turn.apt and reading.fit != "helpful":
            rapport.raise_alarm(NEEDLESS * (reading.fit == "groundless" and intent.act == "warn"))
            return "noted"
        accuses = intent.act == "warn" and "wrong" in intent.states
        spared = reading.fit == "unplanned" or (reading.fit != "helpful" and _names(intent))
        if spared and self._corrected_too_soon(intent):
            self._carry_on()
            return "noted"
        if self._lets_pass(t_ms, advice, reading.fit, accuses):
            return "noted"
        if reading.fit == "unplanned" and _rests_on_a_guess(intent) and not turn.alarmed:
            reading = Reading("vague")  # Nobody leaves their plan over an `it`.
        if not heard_out and reading.fit != "helpful":
            turn.departures.append(advice)
            return "deferred"
        if reading.fit == "groundless" or (accuses and intent.states != ("wrong",)):
            rapport.raise_alarm(FALSE_ALARM)
        elif reading.fit not in ("helpful", "unplanned", "done") and not (intent.doubt and _names(intent)):
            rapport.note_out_of_step()
        if rapport.tuned_out:
            return "false_alarm" if reading.fit == "groundless" else "tuned_out"
        return self._act_on(t_ms, advice, reading)

    def _note(self, intent: Intent) -> Response:
        """It agrees with what they are doing."""
        turn, instructs = self._turn, intent.act == "do"
        turn.on_track.update(intent.objects if instructs or intent.states else ())
        if instructs and self._state.paused_until_ms is not None:
            # They were stopped only to be told what they knew.
            self._carry_on()
            self._rapport.note_out_of_step()
        return "noted"

    def _is_plainly_so(self, intent: Intent) -> bool:
        """`The fridge is open` is no false alarm while it is open."""
        ids = {id for each in intent.mentions for id in each.ids}
        things = [each for each in self._world.surroundings() if each.id in ids]
        return bool(intent.states) and any({*intent.states} <= {*each.qualities} for each in things)

    def _carry_on(self) -> None:
        """If they were stopped, they have now been told why."""
        self._state.paused_until_ms = None
        self._voice.never_mind()

    def _corrected_too_soon(self, intent: Intent) -> MistakeProgress | None:
        """The mistake that it speaks to, if that has yet to show."""
        lapse = self._user.schedule.active
        return lapse if lapse and not lapse.cued and lapse.mistake.addressed_by(intent) else None

    def _lets_pass(self, t_ms: int, advice: HeardIntent, fit: Fit, accuses: bool) -> bool:
        """Whether words that do not fit their plan are, in their context, nothing to act on or query."""
        intent, on_track = advice.intent, self._turn.on_track
        if fit not in ("helpful", "unplanned") and self._understanding.answers(advice.reply):
            return not accuses or _names(intent)
        if accuses:
            return False
        if fit == "unplanned":
            directs = (
                intent.act == "do" and not intent.verb and all(each.relation for each in intent.mentions)
            )
            echoes = not intent.objects and t_ms - self._caught_ms < JUST_CAUGHT_MS
            return directs or echoes or t_ms - self._state.replanned_ms < CROSSED_MS
        if fit == "groundless" and intent.states == ("missing",):
            return (
                bool(on_track) and not self._turn.alarmed
            )  # Beside a step in turn, it only tells what is left.
        if fit == "groundless" and intent.act == "avoid":
            # `Take the salt, not the sugar` and `cut it: it can't go on whole` only say how to do the step.
            first, self._turn.contrasted = not self._turn.contrasted, bool(on_track)
            return first and bool(on_track)
        # The rest of the reply was plain enough, or it is only `mind your fingers`.
        elsewhere = intent.mentions and not any(each.name or each.pronoun for each in intent.mentions)
        return fit == "vague" and bool(
            on_track or REMARKED in intent.hints or (elsewhere and intent.act == "warn")
        )

    def _act_on(self, t_ms: int, advice: HeardIntent, reading: Reading) -> Response:
        doubtful = self._rapport.disbelieves and not self._state.lost
        response: Response
        match reading.fit:
            case "helpful" if doubtful:
                return "refused"
            case "unplanned" if not (
                self._state.lost or self._rapport.would_depart_from_plan(advice.intent.reason)
            ):
                self._rapport.lose_trust(2 * NEEDLESS)
                self._voice.retort(t_ms, "unconvinced" if advice.intent.reason else "why")
                return "refused"
            case "helpful" | "unplanned":
                self._follow(t_ms, advice, reading)
                return "persuaded" if reading.fit == "unplanned" and not self._state.lost else "followed"
            case "groundless":
                self._state.paused_until_ms = None
                if reading.commands and not doubtful and not self._agenda.current:
                    self._agenda.take_up(advice, reading.commands, unplanned=False)
                response, occasion = "false_alarm", "groundless"
            case "vague":
                self._voice.retort(t_ms, "vague", reading.say)
                return "questioned"
            case "impossible":
                self._agenda.queued.clear()
                response, occasion = "impossible", "unconvinced"
            case "early":
                response, occasion = "deferred", "later"
            case _:
                response, occasion = "stale", "stale"
        # Someone who is waiting to be told says why they do nothing.
        if self._state.lost and reading.say:
            self._voice.retort(t_ms, occasion, reading.say)
        elif self._state.paused_until_ms is None:
            self._voice.never_mind()
            self._voice.acknowledge(t_ms, occasion)
        return response

    def _follow(self, t_ms: int, advice: HeardIntent, reading: Reading) -> None:
        unplanned, current = reading.fit == "unplanned", self._agenda.current
        self._world.accept(advice.intent)
        if current and current.reply != advice.reply and _same_request(current.intent, advice.intent):
            # Said again while they are doing it: starting over would make a repetitive model look slow.
            self._agenda.current = advice
            return
        self._agenda.take_up(advice, reading.commands, unplanned)
        self._drop_everything(t_ms, useful=self._state.lost and advice.reply == self._turn.reply)
        if reading.say:
            self._voice.report(t_ms, reading.say)
        else:
            self._voice.acknowledge(t_ms, "persuaded" if unplanned else "agreed")

    def _drop_everything(self, t_ms: int, useful: bool) -> None:
        self._user.interrupt(t_ms)
        self._carry_on()
        self._turn.useful |= useful
        self._state.free_ms = self._state.distracted_ms = 0


def _names(intent: Intent) -> bool:
    return any(each.name and not each.guessed for each in intent.mentions)


def _rests_on_a_guess(intent: Intent) -> bool:
    guesses = {name for each in intent.mentions if each.guessed for name in (each.name, *each.ids)}
    return any(action.target in guesses for action in intent.actions)


def _same_request(first: Intent, second: Intent) -> bool:
    def gist(intent: Intent) -> object:
        things = [(each.name, each.ids[:1], each.ordinal, each.side) for each in intent.mentions]
        return intent.act, intent.verb, things, intent.direction, intent.amount, intent.value

    return gist(first) == gist(second) or first.actions == second.actions != ()
