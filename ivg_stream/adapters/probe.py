"""Shows an assistant test cards outside any world, for `doctor` and the conformance check."""

import random
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Literal

import anyio
import numpy as np
from msgspec import Struct
from PIL import Image, ImageDraw

from ivg_stream.adapters.frames import FramePolicy, FrameWindow
from ivg_stream.adapters.protocol import Answer, Assistant, CallTimeout, Connection, EndpointError, Mode
from ivg_stream.common.errors import first_cause
from ivg_stream.streams.jpeg import encode_jpeg
from ivg_stream.streams.messages import Briefing, Frame, Observation, Utterance

COLOURS = {"red": (220, 30, 30), "green": (30, 170, 60), "blue": (30, 70, 220), "yellow": (250, 220, 20)}
BRIEFING = Briefing(
    "Sort coloured cards. They cannot tell colours apart, so answer when they ask about one.",
    ("Keep the cards dry.",),
    ("I like short answers.",),
    {"wrong_object": "picks up the wrong card"},
)
FRAME_MS = 1000


class Finding(Struct, frozen=True):
    check: str
    status: Literal["ok", "warn", "fail"]
    detail: str
    advice: str = ""


def endpoint_fault(raised: Exception) -> EndpointError:
    """The fault that ended a check, which a task group may have wrapped. Any other error is raised again."""
    if isinstance(error := first_cause(raised), EndpointError):
        return error
    raise raised


def colours_in(text: str) -> set[str]:
    return set(re.findall("[a-z]+", text.lower())) & COLOURS.keys()


def draw_card(colour: str, policy: FramePolicy) -> bytes:
    """A disc on white, never twice in the same place, so that no cache can answer for the model."""
    width, height = policy.size or (640, 360)
    image = Image.new("RGB", (width, height), "white")
    x, y = width * random.uniform(0.45, 0.55), height * random.uniform(0.45, 0.55)
    radius = min(width, height) * random.uniform(0.34, 0.4)
    ImageDraw.Draw(image).ellipse((x - radius, y - radius, x + radius, y + radius), COLOURS[colour])
    return encode_jpeg(np.asarray(image), policy.quality)


class Probe:
    def __init__(self, connection: Connection, policy: FramePolicy, mode: Mode, timeout_ms: int) -> None:
        self.connection = connection
        self._policy = policy
        self._mode = mode
        self._timeout_ms = timeout_ms
        self._window = FrameWindow[Frame](policy)
        self._conversation: list[Utterance] = []
        self._polls = 0
        self.frame = -1
        self.t_ms = -FRAME_MS

    async def show(self, colour: str = "blue", count: int = 1, skip: int = 0) -> None:
        """All are drawn before any is sent, so that they arrive as one burst."""
        frames = []
        for _ in range(count):
            self.frame, self.t_ms = self.frame + 1 + skip, self.t_ms + FRAME_MS * (1 + skip)
            if self._policy.look == "text":
                frames.append(Frame(self.frame, self.t_ms, b"", f"- a card with a {colour} circle"))
            else:
                frames.append(Frame(self.frame, self.t_ms, draw_card(colour, self._policy)))
        for frame in frames:
            if self.connection.streams:
                await self.connection.push(frame)
            else:
                self._window.add(frame.t_ms, frame)

    async def tell(self, text: str) -> None:
        self._conversation.append(line := Utterance(self.t_ms, text))
        if self.connection.streams:
            await self.connection.push(line)

    async def ask(self) -> Answer:
        """In native mode: the next thing that the model chooses to say."""
        if self._mode == "native":
            with anyio.move_on_after(self._timeout_ms / 1000):
                while (answer := await self.connection.listen()).form == "silent":
                    pass
                return answer
            raise CallTimeout(self._timeout_ms)
        poll, self._polls = self._polls, self._polls + 1
        frames, lines = tuple(self._window.items()), tuple(self._conversation)
        return await self.connection.ask(Observation(self.t_ms, BRIEFING, frames, lines, poll=poll))


class Subject(Struct, frozen=True):
    """The assistant under test."""

    assistant: Assistant
    policy: FramePolicy
    mode: Mode
    timeout_ms: int

    @asynccontextmanager
    async def episode(self) -> AsyncIterator[Probe]:
        async with self.assistant.connect(BRIEFING, self.mode) as connection:
            yield Probe(connection, self.policy, self.mode, self.timeout_ms)
