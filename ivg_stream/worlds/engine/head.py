"""A camera worn on the head. It follows the gaze late and loosely, and knows nothing of the task.

Nothing here moves the body, so a user does the same with either camera until they are told something new.
"""

import math
from typing import NamedTuple

from ivg_stream.common.chance import Dice
from ivg_stream.worlds.engine.space import Point, ahead, wrapped

LAG_MS = 140
EXPOSURE_MS = 1000 / 60
DRIFT_MS = 2300
"""The time between one aimless offset and the next."""
DRIFT = (12.0, 4.5, 3.5)
"""The most, in degrees, by which the yaw, pitch and roll are off. The eyes make up the difference."""
RAISED = 2.5
"""A head tips forward less than the eyes do, so the work sits low in the frame."""
STRIDE = 1.3
"""Metres, for a step with each foot."""
GLANCE_EVERY_MS, GLANCE_MS = 4100, 900
DROOP_MS = 1500
DRAWS = 127


class Heed(NamedTuple):
    """What the user's attention is on."""

    peering: bool = False
    free: bool = False
    """The hands can do without the eyes."""
    handling: bool = False


class Head(NamedTuple):
    """One moment of it. Angles are in degrees."""

    draws: tuple[float, ...]
    """From -1 to 1, read by the clock, so that no draw depends on what was done before."""
    yaw: float
    pitch: float
    roll: float = 0
    sway: Point = (0, 0, 0)
    smear: tuple[float, float] = (0, 0)
    """How far it turns to the right and upward while the shutter is open."""
    strides: float = 0
    gait: float = 0
    """From 0 when standing to 1 when walking."""
    care: float = 0
    """From 0 to 1, when the user is peering at something."""
    droop: float = 1
    """From 0 while the hands work, to 1 when they have sunk to the waist."""

    def after(self, ms: int, clock_ms: int, gaze: tuple[float, float], walked: float, heed: Heed) -> "Head":
        """`gaze` is the eyes' yaw and pitch."""
        share = ms / (ms + LAG_MS)
        care = self.care + (heed.peering - self.care) * share
        droop = self.droop * (1 - share) if heed.handling else min(1, self.droop + ms / DROOP_MS)
        gait = self.gait + ((walked > 0) - self.gait) * share
        strides = (self.strides + walked / STRIDE) % 1
        rock, bounce = gait * _wave(strides), gait * _wave(2 * strides)
        loose = 1 - 0.8 * care
        aside, up = self._glance(clock_ms) if heed.free else (0, 0)
        yaw = gaze[0] + loose * DRIFT[0] * self._drift(clock_ms, 0) + aside + 2.5 * rock
        pitch = gaze[1] + loose * (RAISED + DRIFT[1] * self._drift(clock_ms, 1)) + up + 2 * bounce
        turn, nod = wrapped(yaw - self.yaw) * share, (pitch - self.pitch) * share
        return Head(
            self.draws, wrapped(self.yaw + turn), self.pitch + nod,
            DRIFT[2] * self._drift(clock_ms, 2) + 1.6 * rock,
            (*ahead(0, 0, self.yaw + 90, 0.02 * rock), 0.018 * bounce),
            (turn * EXPOSURE_MS / ms * math.cos(math.radians(self.pitch)), nod * EXPOSURE_MS / ms),
            strides, gait, care, droop,
        )  # fmt: skip

    def _drift(self, clock_ms: int, axis: int) -> float:
        knot, rest = divmod(clock_ms + 700 * axis, DRIFT_MS)
        before, after = (self.draws[(knot + 41 * axis + step) % DRAWS] for step in (0, 1))
        share = rest / DRIFT_MS
        return before + (after - before) * share * share * (3 - 2 * share)

    def _glance(self, clock_ms: int) -> tuple[float, float]:
        """About half of the time that one is due, a short look to one side."""
        turn, rest = divmod(clock_ms, GLANCE_EVERY_MS)
        way, when = self.draws[5 * turn % DRAWS], self.draws[(5 * turn + 1) % DRAWS]
        if abs(way) > 0.5 and 0 <= rest - (when + 1) / 2 * (GLANCE_EVERY_MS - GLANCE_MS) < GLANCE_MS:
            return 55 * way, 10
        return 0, 0


def new_head(dice: Dice, gaze: tuple[float, float]) -> Head:
    chance = dice.stream("head")
    return Head(tuple(2 * chance.random() - 1 for _ in range(DRAWS)), *gaze)


def _wave(turns: float) -> float:
    """Like a sine, from two parabolas."""
    phase = 2 * (turns % 1) - 1
    return 4 * phase * (abs(phase) - 1)
