"""The frames and lines that have been pushed so far, for a model that takes whole observations."""

from collections import deque

import anyio

from ivg_stream.adapters.frames import FramePolicy, FrameWindow
from ivg_stream.streams.messages import Briefing, Frame, Observation, Reply, Utterance

CONVERSATION_LINES = 200


class History:
    def __init__(self, briefing: Briefing, policy: FramePolicy) -> None:
        self._briefing = briefing
        self._window = FrameWindow[Frame](policy)
        self._conversation: deque[Utterance] = deque(maxlen=CONVERSATION_LINES)
        self._memory = ""
        self._t_ms = 0
        self._news = anyio.Event()

    def add(self, item: Frame | Utterance) -> None:
        if isinstance(item, Frame):
            self._window.add(item.t_ms, item)
        else:
            self._conversation.append(item)
        self._t_ms = max(self._t_ms, item.t_ms)
        self._news.set()

    def add_reply(self, reply: Reply) -> None:
        if reply.memory is not None:
            self._memory = reply.memory
        if reply.text:
            self._conversation.append(Utterance(self._t_ms, reply.text, "assistant"))

    def observe(self, t_ms: int, poll: int) -> Observation:
        self._t_ms = max(self._t_ms, t_ms)
        frames = tuple(frame for frame in self._window.items() if frame.t_ms <= t_ms)
        return Observation(t_ms, self._briefing, frames, tuple(self._conversation), self._memory, poll)

    async def observe_news(self, poll: int = 0) -> Observation:
        """Waits for a frame or a line that has not been observed this way yet."""
        await self._news.wait()
        self._news = anyio.Event()
        return self.observe(self._t_ms, poll)
