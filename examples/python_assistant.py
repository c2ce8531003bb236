"""Assistants in Python. Try: ivg-stream run --model examples/python_assistant.py:Companion"""

import io

import numpy as np
from PIL import Image


def quiet(observation):
    """The smallest assistant. Return words, a dict with "text", "flag" and "done", or None for silence."""
    return None


class Companion:
    """A class is made once an episode, so it can remember. This one speaks up when the view stands still."""

    def __init__(self, patience_s=8):
        self.patience_ms = patience_s * 1000
        self.last_view = None
        self.moved_at_ms = 0

    def reply(self, observation):
        newest = observation.frames[-1]
        if not newest.jpeg:  # With --look text, the scene is in newest.scene.
            return None
        view = np.asarray(Image.open(io.BytesIO(newest.jpeg)).convert("L").resize((32, 18)), dtype=float)
        if self.last_view is None or np.abs(view - self.last_view).mean() > 2:
            self.last_view, self.moved_at_ms = view, observation.t_ms
        if observation.t_ms - self.moved_at_ms < self.patience_ms:
            return None
        self.moved_at_ms = observation.t_ms
        return {"text": "Carry on with the next step."}
