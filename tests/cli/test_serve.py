import asyncio
import json
import signal
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager

import pytest
from websockets import InvalidStatus
from websockets.asyncio.client import connect

from ivg_stream.adapters.protocol import Usage
from ivg_stream.adapters.registry import open_assistant
from ivg_stream.adapters.server import serving
from ivg_stream.common.errors import InputError
from tests.adapters.conftest import made_up_keys  # noqa: F401
from tests.adapters.fakes import FakeOpenAi, Turn
from tests.adapters.support import KEY, POLICY, episode, native_episode, options, replies
from tests.adapters.test_conformance import failures
from tests.runtime.support import toy_case, toy_setup


@contextmanager
def running(*arguments):
    """Gives the URL that the server prints, and checks that Ctrl-C ends it quietly."""
    command = [sys.executable, *arguments, "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
        # A shell has its background jobs ignore Ctrl-C, and they pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:  # fmt: skip
        try:
            yield server.stdout.readline().strip()
            server.send_signal(signal.SIGINT)
            assert "Traceback" not in server.communicate(timeout=20)[1] and server.returncode == 0
        finally:
            server.kill()


@asynccontextmanager
async def served(fake, **more):
    async with (
        fake,
        open_assistant(fake.spec, options(fake.url, **more), POLICY) as assistant,
        serving(assistant, POLICY, "127.0.0.1", 0) as url,
    ):
        yield url


async def test_the_command_serves_a_python_assistant():
    with running(
        "-m", "ivg_stream", "serve", "examples/python_assistant.py:Companion", "--option", "patience_s=0"
    ) as url:
        record = await episode(url)
    assert record.closed.status == "scored" and replies(record)[0].reply.text.startswith("Carry on")


async def test_the_websocket_example_conforms_and_takes_its_delay():
    with running("examples/websocket_assistant.py", "--delay", "0.02", "--say", "Hello.") as url:
        assert await failures(url) == await failures(url, mode="native") == {}
        record = await episode(url)
    assert all(reply.delay_ms >= 19 and reply.reply.text == "Hello." for reply in replies(record))


async def test_an_http_model_is_served_with_its_briefing_memory_and_usage():
    fake = FakeOpenAi(Turn(['{"text": "Hello.", "memory": "lid off"}']), Turn(["No"], "refusal"))
    async with served(fake, memory=True) as url:
        record = await episode(url, setup=toy_setup(toy_case(window_ms=8000)))
    assert record.ended.success and replies(record)[0].call.usage == Usage(100, 12, 30)
    assert replies(record)[1].form == "refused"
    assert all(words in str(fake.requests[1]) for words in ("- No sugar.", "You: Hello.", "lid off"))


async def test_an_http_model_is_served_natively_with_the_cost_of_its_silences():
    async with served(FakeOpenAi()) as url:
        record = await native_episode(url)
    assert record.ended.success and {reply.form for reply in replies(record)} == {"spoken", "silent"}
    assert all(reply.call.usage and reply.call.frame is not None for reply in replies(record))
    assert all(reply.call.frame for reply in replies(record) if reply.reply.text)


async def test_a_models_fault_voids_one_episode_and_the_server_goes_on():
    async with served(FakeOpenAi(Turn(status=400, message=f"Not now, {KEY}."))) as url:
        first, second = await episode(url), await episode(url)
    assert "Not now, [hidden]." in first.closed.reason and second.closed.status == "scored"


@pytest.mark.parametrize(
    ("messages", "complaint"),
    [
        (["hello"], "JSON object"),
        (['{"type": "poll"}'], 'must be "start"'),
        (['{"type": "start", "protocol": 2}'], "protocol 1 only"),
        (['{"type": "start"}', '{"type": "frame", "jpeg": 5}'], "base64"),
    ],
)
async def test_a_bad_client_is_told_why(messages, complaint):
    async with served(FakeOpenAi()) as url, connect(url) as socket, asyncio.timeout(10):
        for message in messages:
            await socket.send(message)
        last = json.loads([message async for message in socket][-1])
    assert last["type"] == "error" and complaint in last["message"]


async def test_web_pages_and_a_taken_port_are_refused():
    async with served(FakeOpenAi()) as url:
        with pytest.raises(InvalidStatus, match="403"):
            await connect(url, origin="http://localhost:3000")
        with pytest.raises(InputError, match="choose another"):
            async with serving(None, POLICY, "127.0.0.1", int(url.rpartition(":")[2])):
                pass
