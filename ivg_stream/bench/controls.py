"""The four controls. They speak plain English through the same hearing as any model."""

from collections.abc import Sequence

from msgspec.structs import replace

from ivg_stream.runtime.episode import Episode, Outgoing
from ivg_stream.runtime.metered_episode import ControlAssistant
from ivg_stream.streams.messages import Observation, Reply
from ivg_stream.worlds.language import Percept
from ivg_stream.worlds.protocol import Coach, Sight

WORD_MS = 350
RECITER_GAP_MS = 9000
"""Slow enough that a user of middling patience keeps listening."""


class Silent(ControlAssistant):
    def observe(self, outgoing: Outgoing) -> None:
        return None

    def reply(self, request: Observation) -> Reply:
        return Reply()


class Oracle(ControlAssistant):
    """Knows the state of what has shown in its frames, and nothing of the schedule or the user's intent."""

    looks = True

    def __init__(self, coach: Coach) -> None:
        self._coach = coach
        self._held: tuple[Percept, ...] = ()

    def observe(self, outgoing: Outgoing) -> None:
        if outgoing.capture:
            self._coach.see(outgoing.t_ms, self._with_what_is_held(outgoing.capture.view.sight()))
        for line in outgoing.lines:
            self._coach.hear(line.t_ms, line.text, line.remark.topic if line.remark else "")

    def reply(self, request: Observation) -> Reply:
        return self._coach.advise(request.t_ms)

    def _with_what_is_held(self, sight: Sight) -> Sight:
        """Hands that are out of view are taken to hold what they last held, unless it is seen elsewhere."""
        if not sight.hands:
            shown = {thing.id for thing in sight.things}
            sight = replace(
                sight, things=(*sight.things, *(each for each in self._held if each.id not in shown))
            )
        self._held = tuple(thing for thing in sight.things if thing.held)
        return sight


class Blind(Silent):
    """`nag` and `reciter`: it repeats a script without looking, and never talks over itself."""

    def __init__(self, lines: Sequence[Reply], gap_ms: int) -> None:
        self._lines = lines
        self._gap_ms = gap_ms
        self._said = 0
        self._next_ms = gap_ms

    def reply(self, request: Observation) -> Reply:
        if request.t_ms < self._next_ms or not self._lines:
            return Reply()
        line = self._lines[self._said % len(self._lines)]
        self._said += 1
        self._next_ms = request.t_ms + WORD_MS * len(line.text.split()) + self._gap_ms
        return line


def make_control(name: str, episode: Episode, wording: int = 0) -> ControlAssistant:
    """`wording` picks another way of saying the same things."""
    if name == "silent":
        return Silent()
    setup = episode.setup
    case = replace(setup.case, events=())
    coach = episode.kind.coach(case, episode.world.briefing, setup.dice("wording").fork(wording))
    if name == "oracle":
        return Oracle(coach)
    return Blind(coach.warnings(), 0) if name == "nag" else Blind(coach.recital(), RECITER_GAP_MS)
