"""The simulated user: follows their own plan, unless they have taken advice to do otherwise."""

from msgspec.structs import replace

from ivg_stream.common.chance import Dice
from ivg_stream.users.agenda import Agenda
from ivg_stream.users.base import User
from ivg_stream.users.events import Event, Said
from ivg_stream.users.hearing.protocol import Clause, Listener
from ivg_stream.users.hearing.understanding import Understanding
from ivg_stream.users.personas import Persona
from ivg_stream.users.rapport import Rapport
from ivg_stream.users.responding import JUST_TOLD_MS, Responder
from ivg_stream.users.state import PAUSE_MS, UserState
from ivg_stream.users.talking import LONGEST_WAIT_MS, Voice
from ivg_stream.worlds.protocol import World

RETRY_MS = 1000
ASK_AGAIN_MS = 15_000


class SimulatedUser(User):
    def __init__(
        self, world: World, persona: Persona, log: list[Event], dice: Dice, listener: Listener
    ) -> None:
        super().__init__(world, persona, log)
        self.state = UserState(Rapport(persona), Understanding(listener, world), Voice(dice), Agenda())
        self._responder = Responder(self, self.state)
        self._idle_ms = 0
        self._aside: Said | None = None
        self._underway = ""

    def hear(self, t_ms: int, reply: int, clause: Clause, spoken_ms: int) -> None:
        self._idle_ms = t_ms
        if self._aside:
            self._note_change_of_plan(t_ms, self._aside)
        self._responder.hear(t_ms, reply, clause, spoken_ms)

    def decide(self, t_ms: int, listening: bool) -> None:
        self._act(t_ms, listening)
        for line in self.state.voice.due(t_ms, listening):
            self._utter(Said(t_ms, line))

    def finished(self, t_ms: int, failed: bool) -> None:
        self.state.free_ms, self._idle_ms = t_ms + self.persona.thinking_ms, t_ms
        self.state.understanding.did(self._underway)
        if failed:
            self.state.agenda.clear()

    def exclaim(self, t_ms: int, words: str, urgent: bool) -> None:
        if urgent:
            self._utter(Said(t_ms, words))
        else:
            self.state.voice.report(t_ms, words, progress=bool(self._underway) and not self.world.doing)

    def _utter(self, line: Said) -> None:
        state, remark = self.state, line.remark
        self.log.append(line)
        state.voice.last_ms = line.t_ms
        state.understanding.said(line.t_ms, line.text, remark is not None)
        self._note_change_of_plan(line.t_ms, line)

    def _bring_up(self, line: Said) -> None:
        """Nobody asks what they have just been told. A check-in can still be asked later."""
        self._aside, remark = None, line.remark
        assert remark and line.aside is not None
        told = self._responder.has_just_told(line.t_ms, remark.about, *remark.accept)
        if told and remark.kind == "check_in":
            self.schedule.put_off(line.aside, line.t_ms + JUST_TOLD_MS)
        elif not (told and remark.kind == "question"):
            self._utter(line)

    def _note_change_of_plan(self, t_ms: int, line: Said) -> None:
        if line.remark and line.remark.kind == "plan_change":
            self.state.replanned_ms = t_ms

    def _act(self, t_ms: int, listening: bool) -> None:
        state = self.state
        if self._aside:
            # They stand and wait for a gap, so that what they ask is still so when they ask it.
            if listening and t_ms - self._aside.t_ms < LONGEST_WAIT_MS:
                return
            self._bring_up(replace(self._aside, t_ms=t_ms))
        if state.paused_until_ms is not None:
            # They hear out an explanation, but talk alone cannot hold them for ever.
            if t_ms < state.paused_until_ms + listening * PAUSE_MS:
                return
            state.paused_until_ms = None
            if not listening:
                self._responder.pause_ran_out()
        if self.world.doing is not None or t_ms < state.free_ms:
            return
        if state.distracted_ms and self.schedule.active is None:
            state.free_ms, state.distracted_ms = t_ms + state.distracted_ms, 0
        elif not self._do_as_told(t_ms):
            self._do_as_planned(t_ms, listening)
        self._underway = self.world.describe(self.world.doing) if self.world.doing else ""

    def _do_as_told(self, t_ms: int) -> bool:
        agenda = self.state.agenda
        # In a lapse, their mind is not on what they were asked to watch for.
        watchful = not agenda.commands and self.schedule.active is None
        if watchful and (due := agenda.take_due(t_ms, self.world)):
            agenda.queued.appendleft(due)
        while not agenda.commands and agenda.queued:
            self._responder.take_up_again(t_ms, agenda.queued.popleft())
        if agenda.current is None or not agenda.commands:
            agenda.clear()
            return False
        self.state.voice.move_on()
        if reason := self.start(t_ms, agenda.commands.popleft(), agenda.current.reply, agenda.unplanned):
            agenda.clear()
            self.state.voice.report(t_ms, f"I can't: {reason.rstrip('.')}.")
        return True

    def _do_as_planned(self, t_ms: int, listening: bool) -> None:
        state = self.state
        if state.voice.last_ms != t_ms and (aside := self.schedule.raise_aside(t_ms)):
            if listening:
                self._aside = aside
                return
            self._bring_up(aside)
        self.schedule.begin_mistake()
        command = self.world.plan()
        state.lost = command is None
        if command is None:
            state.free_ms = t_ms + RETRY_MS // 2
            if not listening and t_ms - max(state.voice.last_ms, self._idle_ms) >= ASK_AGAIN_MS:
                state.voice.retort(t_ms, "lost")
        elif self.start(t_ms, command):
            state.free_ms = t_ms + RETRY_MS
