"""Generated kitchens for the watcher to practise in, beside the oracle. A frame is drawn only if it is looked at."""

from collections import deque
from typing import NamedTuple

from msgspec.structs import replace

from ivg_stream.adapters.watcher.notes import Notes
from ivg_stream.adapters.watcher.terms import action_for, subject_of
from ivg_stream.common.chance import Dice
from ivg_stream.runtime.episode import Capture, Outgoing
from ivg_stream.runtime.events import Landed
from ivg_stream.streams.messages import Observation
from ivg_stream.training.env import Env, Snapshot
from ivg_stream.training.rewards import Rewards
from ivg_stream.training.watcher.signs import aim_of, rough_sight
from ivg_stream.users.events import Addressed, Event
from ivg_stream.worlds.kitchen.coach import KitchenCoach
from ivg_stream.worlds.kitchen.world import KitchenWorld

REWARDS = Rewards(false_alarms=-0.1, talk=-0.003)
NEEDLESS = -0.8
"""The cost of a line that speaks to no mistake. Without it, a guess that names the next step is nearly free."""


class Glimpse(NamedTuple):
    """A frame that has not been drawn, and what the hand was going for in it."""

    t_ms: int
    capture: Capture
    aim: str


class Practice(Env):
    """Its observations have no frames: `glimpses` holds what they would be drawn from."""

    def __init__(self, latency: str) -> None:
        super().__init__(split="train", latency=latency, rewards=REWARDS)
        self.glimpses: deque[Glimpse] = deque(maxlen=self.frames.newest)
        self._oracle: KitchenCoach | None = None
        self._repaid_reply = -1

    def begin(self, dice: Dice) -> Observation:
        self.glimpses.clear()
        self._oracle, self._repaid_reply = None, -1
        observation = self.reset(dice.integer("episode") % 2**31)
        episode = self._current().episode
        coach = episode.kind.coach(episode.setup.case, observation.briefing, dice)
        assert isinstance(coach, KitchenCoach)
        self._oracle = coach
        return observation

    def restore(self, snapshot: Snapshot) -> Observation:
        """The oracle is not part of a snapshot, so it cannot be asked in a branch."""
        self.glimpses.clear()
        self._oracle, self._repaid_reply = None, -1
        return super().restore(snapshot)

    def oracle_action(self, notes: Notes, t_ms: int) -> int:
        """The oracle's most pressing warning that the watcher has not just given."""
        assert self._oracle
        actions = (action_for(fault.line, fault.food) for fault in self._oracle.faults())
        return next((each for each in actions if not notes.just_said(t_ms)[subject_of(each)]), 0)

    def is_calm(self) -> bool:
        """Whether the cook has seen every mistake that has begun, and the order in their mind is the true one."""
        world = self._world
        return not world.beliefs.edits and all(each.realised for each in world.mistakes if each.begun)

    def share_to_come(self) -> float:
        """The share of the mistakes that have not yet begun."""
        return sum(not each.begun for each in self._world.mistakes) / len(self._world.mistakes)

    @property
    def _world(self) -> KitchenWorld:
        world = self._current().episode.world
        assert isinstance(world, KitchenWorld)
        return world

    def _observe(self, outgoing: Outgoing) -> None:
        if capture := outgoing.capture:
            self.glimpses.append(Glimpse(capture.t_ms, capture, aim_of(self._world.room.body)))
        if self._oracle:
            if capture:
                self._oracle.see(capture.t_ms, rough_sight(capture.view))
            for line in outgoing.lines:
                self._oracle.note(line.remark.topic if line.remark else "")

    def _observation(self) -> Observation:
        state = self._current()
        return replace(state.request, t_ms=state.episode.t_ms)

    def _parts(self, events: list[Event]) -> dict[str, float]:
        """Each line is charged as it lands, and repaid if it turns out to speak to a mistake."""
        lines = 0
        for event in events:
            if isinstance(event, Landed):
                lines += bool(event.reply.text)
            elif isinstance(event, Addressed) and event.reply != self._repaid_reply:
                lines, self._repaid_reply = lines - 1, event.reply
        return super()._parts(events) | {"needless": NEEDLESS * lines}
