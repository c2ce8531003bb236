"""Each parser as a function of bytes that may raise only its own clear error, with good inputs to start from."""

import asyncio
import json
import math
import tempfile
from contextlib import chdir, suppress
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import anyio
import msgspec

from ivg_stream.adapters import registry, server
from ivg_stream.adapters.api_errors import error_for
from ivg_stream.adapters.draft import Draft, Habits
from ivg_stream.adapters.http import _Client
from ivg_stream.adapters.json_text import loads
from ivg_stream.adapters.protocol import Answer, Assistant, Call, Connection, EndpointError
from ivg_stream.adapters.websocket import WebSocketConnection
from ivg_stream.bench.config import Arm, RunConfig
from ivg_stream.bench.manifest import Manifest
from ivg_stream.bench.runner import Runner
from ivg_stream.bench.scores.attempts import UNREADABLE
from ivg_stream.bench.scores.episodes import score_record
from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.common.files import decode_text, parse_yaml
from ivg_stream.common.limits import within_limits
from ivg_stream.common.stored import decode_stored
from ivg_stream.latency.rate_traces import parse_rates
from ivg_stream.latency.specs import parse_latency
from ivg_stream.latency.stages import Load, Route
from ivg_stream.latency.traces import parse_trace
from ivg_stream.runtime.record import parse_record
from ivg_stream.streams.messages import Reply
from ivg_stream.users.personas import Persona
from ivg_stream.worlds.cases import Suite
from tests.adapters.fakes import HTTP_FAKES, Turn
from tests.adapters.support import POLICY, options

OPTIONS = options("http://127.0.0.1:1")
"""Nothing connects to it."""
SCRATCH = tempfile.TemporaryDirectory()


def stored(value):
    """Whatever is accepted must fit in a record, and come back from it."""
    msgspec.json.decode(msgspec.json.encode(value), type=type(value))


def draft(on_opening=None):
    return Draft(4000, str, Habits(writes_plain_text=True), on_opening)


def reply(data):
    text, made = data.decode(errors="replace"), draft(lambda sentence, call: stored(call))
    step = max(7, len(text) // 40)
    for at in range(0, len(text), step):
        made.add(text[at : at + step])
    stored(made.answer())


async def event_stream(data):
    for kind in HTTP_FAKES:
        api, chunks = registry._api(kind.spec, OPTIONS), [data[len(data) // 2 :], data[: len(data) // 2]]

        async def readany(chunks=chunks):
            return chunks.pop() if chunks else b""

        response = SimpleNamespace(
            content=SimpleNamespace(readany=readany, at_eof=lambda left=chunks: not left)
        )
        made = Draft(4000, api.endpoint.scrub, Habits())
        with suppress(EndpointError):
            await _Client(api, None, Habits())._read(response, made, anyio.CancelScope())
            stored(made.answer())
    for status in (None, 400, 429):
        str(error_for(api.endpoint, status, data, {"Retry-After": data[:40].decode("latin-1")})).encode()


def messages_in(data):
    return [message for message in map(loads, data.split(b"\n")) if isinstance(message, dict)]


async def live_messages(data):
    for spec in ("openai-realtime/m", "gemini-live/m"):
        api = registry._api(spec, OPTIONS)
        made = Draft(4000, api.endpoint.scrub, Habits())
        with suppress(EndpointError):
            any(api.read(message, made) for message in messages_in(data))
            stored(made.answer())


class Quiet(Assistant, Connection):
    def connect(self, briefing, mode):
        return self

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        return None

    async def ask(self, observation, on_opening=None):
        msgspec.json.encode(observation)
        return Answer(Reply(), "silent", Call())


async def wire_protocol(data):
    for mode in ("polled", "native"):
        client = WebSocketConnection(None, registry._endpoint("ws://127.0.0.1:1", OPTIONS), OPTIONS, mode)
        for message in messages_in(data):
            with suppress(EndpointError):
                client._take(message, 1)
                stored(client._answer(message, 1, 0))
    lines = [b'{"type": "end"}', b'{"type": "start"}', b'{"type": "end"}', *reversed(data.split(b"\n"))]

    async def recv():
        await asyncio.sleep(0)
        return lines.pop()

    async def send(message, text):
        json.loads(message)

    try:
        await server._play(SimpleNamespace(recv=recv, send=send), Quiet(), POLICY)
    except* EndpointError:
        pass


def latency_spec(data):
    # It can name a file, which must not lie outside the scratch folder.
    spec = data.decode(errors="replace").translate({ord("/"): None, ord("~"): None}).replace("..", "_")
    with suppress(InputError), chdir(SCRATCH.name):
        route = Route(parse_latency(spec, bare_ticks=True), Dice(0))
        for index in range(3):
            delay_ms = route.charge(Load(index, 5, 20_000, 30, 5, 100, 1000 * index)).delay_ms
            assert 0 <= delay_ms < math.inf


def trace(data):
    with suppress(InputError):
        delays = parse_trace(decode_text(data)).delays_ms
        assert delays and all(0 <= delay <= 3_600_000 for delay in delays)
    with suppress(InputError):
        assert all(span > 0 and rate >= 0 for span, rate in parse_rates(decode_text(data)))


def config(data):
    for kind in (RunConfig, Suite, Persona):
        with suppress(InputError):
            stored(within_limits(parse_yaml(decode_text(data), kind, "file"), kind))


def record(data):
    with suppress(InputError):
        decode_stored(decode_text(data), Manifest, "run.json")
    with suppress(*UNREADABLE):
        score_record(parse_record(data, "record"))


def lines(*messages):
    return "\n".join(map(json.dumps, messages))


def streams():
    turn, words = Turn(thinking="Hm."), '{"text": "Stop. Now."}'
    for fake in (kind() for kind in HTTP_FAKES):
        for events in (
            [*fake.opening(turn), fake.delta(words), *fake.closing(turn)],
            [fake.error("Retry in 2s.")],
        ):
            yield "".join(
                f"data: {each if each == '[DONE]' else json.dumps(each)}\r\n\r\n" for each in events
            )
        yield json.dumps(fake.whole(words, turn))


def records():
    out = Path(SCRATCH.name, "run")
    Runner(RunConfig((Arm("oracle", "3s"),), suites=("kitchen", "phone"), limit=2, workers=1)).run(out)
    return [path.read_text() for path in (*sorted(out.glob("episodes/*/*")), out / "run.json")]


START = {
    "type": "start",
    "protocol": 1,
    "mode": "native",
    "briefing": {"task": "Stir.", "rules": ["No sugar."]},
}
SAID = {
    "type": "say",
    "poll": 0,
    "frame": 0,
    "text": "Stop.",
    "flag": "a",
    "done": 1,
    "form": "spoken",
    "raw": "x",
}
DECLARED = {
    "delay_ms": 5,
    "usage": {"input": 9, "output": 1},
    "parts": {"gate": {"delay_ms": 2, "usage": {"input": 1}}},
}
DONE = {"status": "incomplete", "status_details": {"reason": "x"}, "usage": {"input_tokens": 3}, "output": []}
TARGETS = {
    "replies": (reply, lambda: [
        '<think>Hm.</think>```json\n{"text": "Stop \\u00e9. Now!", "flag": {"error": "a"}, "done": true}\n```',
        "<|channel>thought\nHm.<channel|><answer>Dr. No: 2.5 tsp. Go.</answer>", "{'text': 'Go.', 'memory': [1]}",
    ]),
    "event streams": (event_stream, streams),
    "live messages": (live_messages, lambda: [
        lines({"type": "response.output_text.delta", "delta": "Hi."}, {"type": "response.done", "response": DONE}),
        lines(
            {"sessionResumptionUpdate": {"resumable": True, "newHandle": "h"}, "usageMetadata": {"totalTokenCount": 3}},
            {"serverContent": {"modelTurn": {"parts": [{"inlineData": {"data": "AA"}}, {"thought": 1, "text": "a"}]}}},
            {"serverContent": {"outputTranscription": {"text": "Hi.", "finished": True}, "turnComplete": True}},
        ),
    ]),
    "wire protocol": (wire_protocol, lambda: [
        lines({"type": "ready", "acks": True, "build": "7"}, {"type": "ack", "frame": 0}, SAID | DECLARED),
        lines(
            START, {"type": "frame", "id": 0, "t_ms": 0, "jpeg": "AAAA", "scene": "x"},
            {"type": "user", "t_ms": 5, "text": "Hi"}, {"type": "poll", "id": 0, "t_ms": 9}, {"type": "error"},
        ),
    ]),
    "latency specs": (latency_spec, lambda: [
        "80ms+uplink:2Mbps+measured+downlink:16kbps+2", "lognormal:3.4s,6.9s+loss:2%+declared",
        "tokens:400ms,60+profile:gemini-3.8-flash", "trace:a.csv,ms+uplink:trace:b.csv,drop",
    ]),
    "traces": (trace, lambda: [
        'Title\ntime_s,latency_ms,kbps\n0,"1,200",5\n5,850.5,7\nmean,900,6\n', ",0\n0,1.5s\n1,2 ms\n",
        "id;Dauer\n;s\n1;1,2\n2;1.234\n", '{"assist_latency": [{"latency_s": 1.5}, {"latency_s": null}], "a": []}',
        '{"call": {"elapsed_ms": 3e3}}\n{"call": {"elapsed_ms": 5}}', "[1200, 850.5]",
    ]),
    "configs": (config, lambda: [
        "A title\nsuites: phone\nvideo: no\ntiming: {tick_ms: 50}\narms:\n- &a {model: oracle, latency: 2, name: 3.10}"
        "\n- <<: *a\n  frames: {size: 448x252}\n  adapter: {provider: {a: [1, .5, !!str 2]}, headers: {A: b}}\n",
        "name: a\ncases:\n  - {id: a, world: kitchen, task: salad, settings: {x: [1]}, events: [{kind: b, at: c}]}\n",
        "name: me\nskill: 0.9\n",
    ]),
    "records": (record, records),
}  # fmt: skip
TOKENS = [
    *"{}[]\",:'\\\n\r\t&*!|>-+#=?\0", "null", "true", "-1", "0", "1e999", "NaN", "9" * 25, "\\ud800", "\ufeff", '""',
    "[]", "{}", "!!binary ", "!!set ", "!!int ", "!!timestamp ", ".nan", "data: ", "<think>", "²", "٣",
]  # fmt: skip


@cache
def seeds(name):
    return [text.encode() for text in TARGETS[name][1]()]


@cache
def _loop():
    return asyncio.new_event_loop()


def run(name, data):
    if (coroutine := TARGETS[name][0](data)) is not None:
        _loop().run_until_complete(coroutine)
