"""A cheap gate on the device decides when to call a slow, costly model.

    ivg-stream run --model examples/cascade.py:Cascade --model examples/cascade.py:SlowModel \\
        --latency declared --price 2.5,10 --limit 30

Each reply declares what it would have taken on the real hardware, so the run needs neither that hardware nor a key.
"""

import io

import numpy as np
from PIL import Image

from ivg_stream.adapters.watcher.assistant import Watcher

GATE = {"delay_ms": 30}
MODEL = {"delay_ms": 2000, "usage": {"input": 1900, "output": 30}}


class SlowModel:
    """Stands in for a large remote model: the small `watcher`, with a large one's delay and tokens."""

    def __init__(self):
        self.model = Watcher()

    def reply(self, observation):
        # Call your own model here, and declare the time and tokens that it took.
        said = self.model.reply(observation)
        return {"text": said.text, "flag": said.flag, "parts": {"model": MODEL}}


class Cascade:
    """Calls the model when the view has changed by `change` grey levels since it last did, or after `wait_s`."""

    def __init__(self, change=25, wait_s=6):
        self.model = SlowModel()
        self.change, self.wait_ms = change, wait_s * 1000
        self.shown, self.shown_ms = None, 0

    def reply(self, observation):
        picture = Image.open(io.BytesIO(observation.frames[-1].jpeg))
        view = np.asarray(picture.convert("L").resize((32, 18)), dtype=float)
        familiar = self.shown is not None and np.abs(view - self.shown).mean() < self.change
        if familiar and observation.t_ms - self.shown_ms < self.wait_ms:
            return {"text": "", "parts": {"gate": GATE}}
        self.shown, self.shown_ms = view, observation.t_ms
        answer = self.model.reply(observation)
        return answer | {"parts": {"gate": GATE, **answer["parts"]}}
