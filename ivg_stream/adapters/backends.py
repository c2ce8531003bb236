"""Assistant backends written for Interactive Visual Gym: `call(system, user, images)` gives a reply and its figures."""

import inspect
import json
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

import anyio
from msgspec.structs import replace

from ivg_stream.adapters.declared import with_declared
from ivg_stream.adapters.faults import Attempts, PassingFault
from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.prompt import Prompt
from ivg_stream.adapters.protocol import Answer, Call, CallTimeout, Connection, EndpointError, OnOpening
from ivg_stream.adapters.python_runner import PythonRunner
from ivg_stream.adapters.replies import capped, read_fields
from ivg_stream.adapters.usage import read_usage
from ivg_stream.common.text import encodable
from ivg_stream.streams.messages import Briefing, Observation

_NOTES = ("cook_progress", "human_progress", "task_progress", "goal_change", "key_moments")
_in_an_episode: set[int] = set()


def is_backend(target: object) -> bool:
    """For an object or its class."""
    call = getattr(target, "call", None)
    if not callable(call) or hasattr(target, "reply"):
        return False
    kind = target if inspect.isclass(target) else type(target)
    can_be_called = any("__call__" in vars(each) for each in kind.__mro__)
    return not can_be_called or "system" in inspect.signature(call).parameters


class BackendConnection(Connection):
    def __init__(self, runner: PythonRunner, backend: Any, prompt: Prompt, options: AdapterOptions) -> None:
        self._runner = runner
        self._backend = backend
        self._prompt = prompt
        self._options = options

    async def ask(self, observation: Observation, on_opening: OnOpening | None = None) -> Answer:
        images: list[bytes] = []
        lines = []
        for part in self._prompt.turn(observation):
            if isinstance(part, bytes):
                images.append(part)
            lines.append(part if isinstance(part, str) else f"(picture {len(images)})")
        system, user, attempts = self._prompt.instructions, "\n".join(lines), Attempts(self._options)

        async def attempt() -> tuple[Any, float]:
            try:
                return await self._runner.call(self._backend.call, system, user, images or None)
            except CallTimeout:
                raise
            except EndpointError as error:
                # Backends leave their endpoint's faults to whoever calls them.
                raise PassingFault(str(error)) from None

        result, elapsed_ms = await attempts.run(attempt)
        sent_bytes = len(system) + len(user) + sum(len(image) * 4 // 3 for image in images)
        return attempts.stamp(self._answer(result, elapsed_ms, sent_bytes))

    def _answer(self, result: Any, elapsed_ms: float, sent_bytes: int) -> Answer:
        match result:
            case [Mapping() as given, Mapping() | None as meta]:
                meta = meta or {}
            case _:
                raise EndpointError(
                    f"{self._runner.spec}: `call` must return two dicts, the reply and its figures"
                )
        fields = {name: value for name, value in given.items() if name not in _NOTES and value is not None}
        if notes := {name: given[name] for name in _NOTES if name in given}:
            fields.setdefault("memory", notes)
        reply, form = capped(*read_fields(fields), self._options.max_reply_chars)
        raw = encodable(json.dumps(given, ensure_ascii=False, default=str, skipkeys=True))
        text_ms = elapsed_ms if reply.text else None
        call = Call(elapsed_ms, text_ms, text_ms, raw[: self._options.max_reply_chars], sent_bytes=sent_bytes)
        call = with_declared(call, {"delay_ms": meta.get("latency_ms")}, self._runner.spec)
        # Through JSON, so that numpy's numbers are read too.
        usage = read_usage(json.loads(json.dumps(dict(meta), default=str, skipkeys=True)))
        return Answer(reply, form, replace(call, usage=usage))


@asynccontextmanager
async def connect_backend(
    runner: PythonRunner, target: Any, briefing: Briefing, options: AdapterOptions
) -> AsyncIterator[Connection]:
    backend, prompt = await runner.instance_of(target), Prompt(options, briefing)
    if not (reset := getattr(backend, "reset_episode", None)):
        yield BackendConnection(runner, backend, prompt, options)
        return
    # It keeps one episode's session, so episodes that share it take turns.
    while id(backend) in _in_an_episode:
        await anyio.sleep(0.02)
    _in_an_episode.add(id(backend))
    try:
        await runner.call(reset, prompt.instructions)
        yield BackendConnection(runner, backend, prompt, options)
    finally:
        _in_an_episode.discard(id(backend))
