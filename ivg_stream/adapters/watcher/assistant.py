"""The watcher as a Python assistant."""

from functools import cache
from pathlib import Path

import numpy as np
import structlog

from ivg_stream.adapters.watcher.network import blank_memory, load_weights, see, think
from ivg_stream.adapters.watcher.notes import Notes
from ivg_stream.adapters.watcher.terms import FULL_ACTIONS, in_words, shrink, ticket_facts
from ivg_stream.streams.messages import Observation, Reply

V1_PAUSE_MS, V1_REPEAT_MS = 3000, 9000


class Watcher:
    def __init__(self, weights: str | None = None) -> None:
        self._weights = load_weights(Path(weights) if weights else Path(__file__).with_name("weights.npz"))
        self._memory = blank_memory()
        self._notes: Notes | None = None
        self._free_ms = np.zeros(1 + FULL_ACTIONS, np.int64)

    def reply(self, observation: Observation) -> Reply:
        notes = self._notes = self._notes or Notes(observation.briefing)
        if not notes.ticket:
            _warn_of_other_world()
            return Reply()
        if self._weights["version"] == 1:
            return self._reply_as_version_1(observation, notes.ticket)
        notes.hear(observation.conversation)
        action = 0
        for frame in notes.worth_seeing(observation.frames):
            signs = see(self._weights, shrink(frame.jpeg))
            scores, self._memory = think(self._weights, signs, notes.for_frame(frame.t_ms), self._memory)
            action = int(scores.argmax())
        return notes.say(observation.t_ms, action)

    def _reply_as_version_1(self, observation: Observation, ticket: dict[str, str]) -> Reply:
        """It sees the newest frame, does not listen, and a fixed wait keeps it from repeating itself."""
        if not observation.frames:
            return Reply()
        signs = see(self._weights, shrink(observation.frames[-1].jpeg))
        scores, self._memory = think(self._weights, signs, ticket_facts(ticket), self._memory)
        t_ms, action = observation.t_ms, int(scores.argmax())
        if not action or self._free_ms[action] > t_ms:
            return Reply()
        self._free_ms = np.maximum(self._free_ms, t_ms + V1_PAUSE_MS)
        self._free_ms[action] = t_ms + V1_REPEAT_MS
        return in_words(action, ticket)


@cache
def _warn_of_other_world() -> None:
    structlog.get_logger().warning("watcher knows only the kitchen, and stays silent anywhere else")
