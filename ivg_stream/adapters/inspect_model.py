"""`inspect/PROVIDER/NAME`: any model that Inspect AI can reach."""

import math
import re
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

import anyio
from inspect_ai import model as inspect
from msgspec.structs import replace

from ivg_stream.adapters.api_errors import error_for
from ivg_stream.adapters.draft import Draft, Habits
from ivg_stream.adapters.endpoint import Endpoint, without_keys
from ivg_stream.adapters.faults import Attempts, Blocked, PassingFault
from ivg_stream.adapters.headers import filled_in
from ivg_stream.adapters.openai_chat import data_url
from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.prompt import Prompt, TextOrImage
from ivg_stream.adapters.protocol import (
    Answer,
    Assistant,
    CallTimeout,
    Completion,
    Connection,
    EndpointError,
    Mode,
    OnOpening,
    TextModel,
)
from ivg_stream.adapters.replies import without_thinking
from ivg_stream.common.durations import now_ms
from ivg_stream.common.errors import InputError
from ivg_stream.common.loop import background_tasks
from ivg_stream.streams.messages import Briefing, Observation


class InspectModel(Assistant, TextModel):
    def __init__(self, model: inspect.Model, options: AdapterOptions) -> None:
        self.options = options
        self._model = model
        self._endpoint = _endpoint(str(model), options)
        self._habits = Habits()
        # Its own retries have no limit, and its own timeout starts only once a request has left its queue.
        self._config = inspect.GenerateConfig(max_retries=0, attempt_timeout=math.ceil(options.timeout_s))

    @asynccontextmanager
    async def connect(self, briefing: Briefing, mode: Mode) -> AsyncIterator[Connection]:
        yield _Connection(self, Prompt(self.options, briefing))

    async def complete(self, system: str, prompt: str, jpegs: Sequence[bytes] = ()) -> Completion:
        answer = await self.answer(system, [*jpegs, prompt])
        raw = "" if answer.form == "refused" else answer.call.raw or answer.reply.text
        return Completion(without_thinking(raw), answer.call.usage)

    async def answer(self, system: str, parts: Sequence[TextOrImage]) -> Answer:
        pieces = [part if isinstance(part, str) else data_url(part) for part in parts]
        content: list[inspect.Content] = [
            inspect.ContentText(text=piece) if isinstance(part, str) else inspect.ContentImage(image=piece)
            for part, piece in zip(parts, pieces, strict=True)
        ]
        messages: list[inspect.ChatMessage] = [inspect.ChatMessageUser(content=content)]
        if system:
            messages.insert(0, inspect.ChatMessageSystem(content=system))
        attempts = Attempts(self.options)
        answer = await attempts.run(lambda: self._attempt(messages))
        call = replace(answer.call, sent_bytes=len(system) + sum(map(len, pieces)))
        return attempts.stamp(replace(answer, call=call))

    async def _attempt(self, messages: list[inspect.ChatMessage]) -> Answer:
        draft = Draft(self.options.max_reply_chars, self._scrub, self._habits)
        began_ms, seconds = now_ms(), None
        try:
            output = await self._generate(messages)
            seconds = output.time
            self._read(output, draft)
        except Blocked as blocked:
            draft.block(blocked.words)
        elapsed_ms = round(now_ms() - began_ms if seconds is None else seconds * 1000, 3)
        if elapsed_ms > self.options.timeout_ms:
            raise CallTimeout(self.options.timeout_ms)
        answer = draft.answer()
        text_ms = elapsed_ms if answer.reply.text else None
        call = replace(answer.call, elapsed_ms=elapsed_ms, first_text_ms=text_ms, first_sentence_ms=text_ms)
        return replace(answer, call=call)

    async def _generate(self, messages: list[inspect.ChatMessage]) -> inspect.ModelOutput:
        outputs, done = [], anyio.Event()

        async def generate() -> None:
            try:
                outputs.append(await self._model.generate(messages, config=self._config))
            except Exception as error:
                raise self._fault(error) from None
            done.set()

        # Outside an eval, Inspect keeps every request, pictures and all, for as long as its task lives.
        async with background_tasks() as tasks:
            tasks.start_soon(generate)
            await done.wait()
        return outputs[0]

    def _read(self, output: inspect.ModelOutput, draft: Draft) -> None:
        if output.error:
            raise error_for(self._endpoint, None, self._scrub(output.error))
        if not output.choices or (output.stop_reason == "unknown" and not output.completion.strip()):
            raise PassingFault(f"{self._endpoint.name} gave no text and no finish reason")
        for part in output.message.content_list:
            if isinstance(part, inspect.ContentReasoning):
                draft.think(part.reasoning)
            elif isinstance(part, inspect.ContentText):
                (draft.refuse if part.refusal else draft.add)(part.text)
        draft.end_with(output.stop_reason)
        if usage := output.usage:
            cached = {
                "cache_read_input_tokens": usage.input_tokens_cache_read,
                "cache_creation_input_tokens": usage.input_tokens_cache_write,
            }
            draft.count(usage.model_dump() | cached)

    def _fault(self, error: BaseException) -> EndpointError:
        causes = list(_causes(error))
        if any(type(cause).__name__ == "AttemptTimeoutError" for cause in causes):
            return CallTimeout(self.options.timeout_ms)
        for cause in reversed(causes):
            status = getattr(cause, "status_code", None) or getattr(cause, "code", None)
            if isinstance(status, int):
                words = getattr(cause, "provider_message", None) or cause
                headers = getattr(getattr(cause, "response", None), "headers", None)
                return error_for(
                    self._endpoint, None if status == 200 else status, self._scrub(str(words)), headers
                )
        cause = causes[-1]
        return error_for(self._endpoint, None, self._scrub(f"{type(cause).__name__}: {cause}"))

    def _scrub(self, text: str) -> str:
        return without_keys(self._endpoint.scrub(text))


class _Connection(Connection):
    def __init__(self, model: InspectModel, prompt: Prompt) -> None:
        self._model = model
        self._prompt = prompt

    async def ask(self, observation: Observation, on_opening: OnOpening | None = None) -> Answer:
        return await self._model.answer(self._prompt.instructions, self._prompt.turn(observation))


@asynccontextmanager
async def open_inspect_model(name: str, options: AdapterOptions) -> AsyncIterator[InspectModel]:
    """Each provider option is a setting of Inspect's `GenerateConfig`, or else an argument of the model."""
    endpoint = _endpoint(name, options)
    settings: dict[str, Any] = {"max_tokens": options.max_tokens, "max_connections": 1000}
    settings |= {"extra_headers": filled_in(options.headers, "header") or None} | options.provider
    arguments = {
        key: settings.pop(key) for key in list(settings) if key not in inspect.GenerateConfig.model_fields
    }
    try:
        model = inspect.get_model(
            name, config=inspect.GenerateConfig(**settings), base_url=options.base_url,
            api_key=endpoint.key or None, memoize=False, **arguments,
        )  # fmt: skip
    except Exception as error:
        words = re.sub(r"\[/?(bold|blue)\]|^ERROR: ", "", without_keys(str(error)))
        raise InputError(f"Inspect AI cannot use {name}: {endpoint.quote(words)}") from None
    try:
        yield InspectModel(model, options)
    finally:
        with anyio.move_on_after(1, shield=True):
            await model.api.aclose()


def _endpoint(name: str, options: AdapterOptions) -> Endpoint:
    """Only for its messages and secrets: Inspect does the connecting."""
    if options.query:
        raise InputError("Inspect AI takes no --query: put it in --base-url, if its provider allows that")
    endpoint = Endpoint(options.base_url or "http://localhost", options)
    endpoint.name = endpoint.route = f"inspect/{name}"
    if not endpoint.key:
        endpoint.key_advice = "check the key that Inspect AI reads for this provider"
    return endpoint


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(10):
        if error is None:
            return
        yield error
        error = error.__cause__
