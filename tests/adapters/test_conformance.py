"""All of our adapters pass the conformance check, and servers with a fault do not."""

import pytest

from ivg_stream.adapters.conformance import check_conformance
from ivg_stream.adapters.probe import Subject
from ivg_stream.adapters.registry import open_assistant
from ivg_stream.adapters.server import serving
from tests.adapters.fakes import HTTP_FAKES, FakeOpenAi, Turn
from tests.adapters.live_fakes import LIVE_FAKES
from tests.adapters.sockets import Server, say, with_acks
from tests.adapters.support import POLICY, options


async def failures(spec, base_url=None, mode="polled", timeout_ms=30_000):
    async with open_assistant(spec, options(base_url, timeout_ms=timeout_ms), POLICY) as assistant:
        subject = Subject(assistant, POLICY, mode, timeout_ms)
        findings = [finding async for finding in check_conformance(subject, spec.startswith("ws:"))]
    assert findings
    return {finding.check: finding.detail for finding in findings if finding.status != "ok"}


@pytest.mark.parametrize(
    ("kind", "mode"),
    [*((kind, "polled") for kind in (*HTTP_FAKES, *LIVE_FAKES)), *((kind, "native") for kind in LIVE_FAKES)],
)
async def test_providers(kind, mode):
    async with kind(then=Turn(["Fine."])) as fake:
        assert await failures(fake.spec, fake.url, mode) == {}


@pytest.mark.parametrize("name", ["quiet", "Companion"])
async def test_python_examples(name):
    assert await failures(f"examples/python_assistant.py:{name}") == {}


@pytest.mark.parametrize("mode", ["polled", "native"])
async def test_our_server(mode):
    async with (
        FakeOpenAi(then=Turn(["Fine."])) as fake,
        open_assistant(fake.spec, options(fake.url), POLICY) as assistant,
        serving(assistant, POLICY, "127.0.0.1", 0) as url,
    ):
        assert await failures(url, mode=mode) == {}


@pytest.mark.parametrize(
    ("handlers", "mode", "check", "detail"),
    [
        ({"on_poll": lambda poll: [say(poll), say(poll)]}, "polled", "replies", "answered no open poll"),
        ({"on_poll": lambda poll: [say(poll, None)]}, "polled", "replies", "null"),
        ({"on_start": with_acks}, "polled", "replies", "did not acknowledge"),
        ({"on_weather": lambda _: [None]}, "polled", "unknowns", "closed"),
        ({"on_frame": lambda frame: [None] * (frame["id"] == 6)}, "polled", "gaps", "closed"),
        ({"on_frame": lambda _: [{"type": "say", "text": "Hi."}]}, "native", "replies", "as `frame`"),
    ],
)
async def test_a_faulty_server_fails_the_right_check(handlers, mode, check, detail):
    async with Server(**handlers) as server:
        found = await failures(server.url, mode=mode, timeout_ms=500)
    assert found.keys() == {check} and detail in found[check]
