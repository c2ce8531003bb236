"""Rewards in named parts, from an episode's events alone."""

from collections.abc import Iterable

from msgspec import Struct

from ivg_stream.runtime.events import Ended
from ivg_stream.users.events import Event, Heard, Settled

LATE_SUCCESS = 0.5


class Rewards(Struct, frozen=True):
    """The weight of each part."""

    completion: float = 1.0
    """For success in time; half of it for late success."""
    prevention: float = 1.0
    """For preventing every scheduled mistake; each earns its share."""
    false_alarms: float = -0.05
    """For each clause that warns of something that is not happening."""
    talk: float = -0.001
    """For each word that the user hears."""


def reward_parts(events: Iterable[Event], weights: Rewards, mistakes: int, cap_ms: int) -> dict[str, float]:
    """The parts are already weighted, so they add up to the reward."""
    counts = dict.fromkeys(Rewards.__struct_fields__, 0.0)
    for event in events:
        if isinstance(event, Heard):
            counts["talk"] += len(event.text.split())
            counts["false_alarms"] += "false_alarm" in event.responses
        elif isinstance(event, Settled) and event.prevented:
            counts["prevention"] += 1 / mistakes
        elif isinstance(event, Ended) and event.success:
            counts["completion"] += 1 if event.t_ms <= cap_ms else LATE_SUCCESS
    # Adding 0.0 turns -0.0 into 0.0.
    return {name: count * getattr(weights, name) + 0.0 for name, count in counts.items()}
