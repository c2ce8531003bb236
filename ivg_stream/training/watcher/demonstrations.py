"""Episodes of the oracle under several delays, with what each frame shows and what it would say."""

import numpy as np
from msgspec import Struct

from ivg_stream.adapters.frames import FramePolicy
from ivg_stream.adapters.watcher.notes import Notes
from ivg_stream.adapters.watcher.terms import shrink
from ivg_stream.common.chance import Dice
from ivg_stream.runtime.camera import Camera
from ivg_stream.streams.jpeg import encode_jpeg
from ivg_stream.training.watcher.practice import Practice
from ivg_stream.training.watcher.signs import signs_of
from ivg_stream.worlds.kitchen.kind import KITCHEN

LATENCIES = ("0s", "2.4s", "2.4s", "5s")
SIZES = ((160, 90), (160, 90), (320, 180), (640, 360))
NO_CHOICE = -100
"""Stands in for an action at a frame that is not the last of its request, or while the watcher cannot speak."""


class Demonstration(Struct):
    """One entry for each frame. The arrays are of 16-bit floats."""

    jpegs: list[bytes] = []
    signs: list[bytes] = []
    notes: list[bytes] = []
    actions: list[int] = []


def demonstrate(seed: int, number: int) -> Demonstration:
    dice, shown = Dice("demonstration", seed, number), Demonstration()
    env = Practice(dice.pick(LATENCIES, "latency"))
    camera = Camera(KITCHEN, FramePolicy(size=dice.pick(SIZES, "size")))
    observation = env.begin(dice)
    notes, due_ms = Notes(observation.briefing), dict[int, int]()
    while True:
        t_ms = observation.t_ms
        notes.hear(observation.conversation)
        for glimpse in notes.worth_seeing(list(env.glimpses)):
            shown.jpegs.append(encode_jpeg(shrink(camera.draw(glimpse.capture).jpeg), 97))
            signs = signs_of(glimpse.capture.view.sight(), glimpse.aim)
            shown.signs.append(signs.astype(np.float16).tobytes())
            shown.notes.append(notes.for_frame(glimpse.t_ms).astype(np.float16).tobytes())
            shown.actions.append(NO_CHOICE)
        action = env.oracle_action(notes, t_ms)
        if notes.can_speak(t_ms):
            shown.actions[-1] = action
        # The oracle often waits before it speaks, so that the watcher also sees mistakes run their course.
        waits = t_ms < due_ms.setdefault(action, t_ms + dice.pick((0, 0, 0, 2000, 6000), "silence", t_ms))
        step = env.step(notes.say(t_ms, 0 if waits else action))
        if step.success is not None:
            return shown
        observation = step.observation
