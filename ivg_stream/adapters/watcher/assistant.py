"""The watcher as a Python assistant. It looks at the newest frame of each request, and does not listen."""

from functools import cache
from pathlib import Path

import numpy as np
import structlog

from ivg_stream.adapters.watcher.network import MEMORY, load_weights, see, think
from ivg_stream.adapters.watcher.terms import FOODS, Mouth, Ticket, read_ticket, shrink
from ivg_stream.streams.messages import Observation, Reply


class Watcher:
    def __init__(self, weights: str | None = None) -> None:
        self._weights = load_weights(Path(weights) if weights else Path(__file__).with_name("weights.npz"))
        self._memory = np.zeros((len(FOODS), MEMORY), np.float32)
        self._briefed: tuple[Ticket, Mouth] | None = None

    def reply(self, observation: Observation) -> Reply:
        if self._briefed is None:
            ticket = read_ticket(observation.briefing)
            self._briefed = ticket, Mouth(ticket)
        ticket, mouth = self._briefed
        if not ticket.facts[:, 0].any():
            _warn_of_strange_world()
            return Reply()
        if not observation.frames:
            return Reply()
        signs = see(self._weights, shrink(observation.frames[-1].jpeg))
        scores, self._memory = think(self._weights, ticket, signs, self._memory)
        return mouth.speak(observation.t_ms, int(scores.argmax()))


@cache
def _warn_of_strange_world() -> None:
    structlog.get_logger().warning("watcher knows only the kitchen, and stays silent anywhere else")
