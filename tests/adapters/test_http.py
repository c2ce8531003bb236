import asyncio
import email.utils
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ivg_stream.adapters.protocol import Completion, EndpointError, FatalEndpointError, Usage
from ivg_stream.adapters.registry import open_text_model
from ivg_stream.adapters.sse import EventSplitter
from ivg_stream.streams.messages import Frame, Observation, Utterance
from tests.adapters.fakes import HTTP_FAKES, Canned, FakeGemini, FakeOpenAi, Turn, jpegs_in
from tests.adapters.support import BRIEFING, JPEG, ask, connected, observation, options

every_provider = pytest.mark.parametrize("kind", HTTP_FAKES)


@every_provider
async def test_a_stream_split_at_every_byte(kind):
    answer = await ask(kind(Turn(['{"text": "Crème ', 'brûlée 🍮."}'], byte_by_byte=True)))
    assert (answer.reply.text, answer.call.retries, answer.call.usage) == (
        "Crème brûlée 🍮.",
        0,
        Usage(100, 12, 30),
    )


@settings(derandomize=True, deadline=None)
@given(st.sampled_from([b"\n", b"\r\n", b"\r"]), st.lists(st.integers(0, 90), max_size=12))
def test_events_do_not_depend_on_the_cuts(newline, cuts):
    data = "\ufeffdata: é\n\n: ping\n\nevent: a\ndata:1\ndata: 2\n\ndata:\n\nerror: 3\n\n".encode()
    data, splitter, cuts = data.replace(b"\n", newline), EventSplitter(), [0, *sorted(cuts), None]
    events = [event for at in range(len(cuts) - 1) for event in splitter.feed(data[cuts[at] : cuts[at + 1]])]
    assert events == ["é".encode(), b"1\n2", b'{"error": 3}']


@every_provider
@pytest.mark.parametrize("stream", [True, False])
async def test_streamed_or_not(kind, stream):
    answer = await ask(kind(Turn(['{"text": "Stop.",', ' "flag": {"error": "add_foreign"}}'])), stream=stream)
    assert (answer.reply.text, answer.reply.flag, answer.call.usage) == (
        "Stop.",
        "add_foreign",
        Usage(100, 12, 30),
    )
    assert (await ask(kind(Turn([])), stream=stream)).form == "cut_off"
    assert (await ask(kind(Turn([], "refusal")), stream=stream)).form == "refused"


@pytest.mark.parametrize("headers", [{"Retry-After": "0.2"}, {"retry-after-ms": "200", "Retry-After": "50"}])
async def test_retry_after_is_obeyed_and_not_charged(headers):
    call = (await ask(FakeOpenAi(Turn(status=429, headers=headers)))).call
    assert call.retries == 1 and 195 <= call.retry_ms < 50_000


async def test_a_wait_past_the_limit_is_refused():
    date = email.utils.formatdate(time.time() + 3600, usegmt=True)
    with pytest.raises(EndpointError, match=r"a wait of 3\d\d\d s, past the limit of 60 s"):
        await ask(FakeOpenAi(Turn(status=429, headers={"Retry-After": date})))


@pytest.mark.parametrize(
    ("status", "message", "fatal"),
    [
        (400, "API key not valid. Please pass a valid API key.", True),
        (400, "x is not a valid model ID", True),
        (429, "insufficient_quota", True),
        (500, "image input is not supported - hint: you may need to provide the mmproj", True),
        (307, "Moved.", True),
        (400, "The request is longer than the context.", False),
    ],
)
async def test_faults_that_no_retry_cures(status, message, fatal):
    fake = FakeOpenAi(then=Turn(status=status, message=message, headers={"Location": "/elsewhere"}))
    with pytest.raises(EndpointError, match=message) as raised:
        await ask(fake)
    assert isinstance(raised.value, FatalEndpointError) == fatal and len(fake.requests) == 1


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"<html>Hi</html>",
        b"{}",
        b'{"choices": 3}',
        b'{"error": "no"}',
        b"data: {\n\n",
        b"\xff\x00",
        b"[" * 99_999,
    ],
    ids=lambda body: str(body[:16]),
)
@every_provider
async def test_a_200_that_holds_no_reply_is_never_silence(kind, body):
    with pytest.raises(EndpointError):
        await ask(Canned(body), kind.spec, retries=0)


async def test_replies_of_less_strict_servers():
    whole = b'{"choices": [{"message": {"content": "Stop \\ud83d."}}]}'
    assert (await ask(Canned(whole), "openai/x")).reply.text == "Stop \ufffd."
    halves = b"".join(
        b'data: {"choices": [{"delta": {"content": "%s"}}]}\n\n' % half for half in (b"\\ud83c", b"\\udf6e")
    )
    assert (await ask(Canned(halves + b"data: [DONE]"), "openai/x")).reply.text == "🍮"
    refusal = b'{"choices": [{"message": {"content": null, "refusal": "No."}, "finish_reason": "stop"}]}'
    answer = await ask(Canned(refusal), "openai/x")
    assert (answer.form, answer.reply.text, answer.call.raw) == ("refused", "", "No.")
    blocked = b'data: {"promptFeedback": {"blockReason": "OTHER"}}\n\n'
    assert (await ask(Canned(blocked), FakeGemini.spec)).form == "refused"


async def test_an_event_past_the_limit_is_refused():
    with pytest.raises(EndpointError, match="limit of 8 MiB"):
        await ask(Canned(b"data: " + b"x" * 9 * 2**20), "openai/x")


@every_provider
async def test_calls_use_the_connection_that_was_warmed(kind):
    async with kind() as fake, connected(fake.spec, fake.url) as connection:
        assert len(fake.peers) == 1 and not fake.requests
        for _ in range(3):
            await connection.ask(observation())
    assert len(fake.peers) == 4 and len(set(fake.peers)) == 1


async def test_200_calls_are_in_flight_at_once():
    """No reply is sent until the server holds all of the requests."""
    everyone = asyncio.Event()

    class Crowd(FakeOpenAi):
        def next_turn(self):
            if len(self.requests) == 200:
                everyone.set()
            return Turn([everyone, "Here."])

    async with Crowd() as fake, connected(fake.spec, fake.url, timeout_ms=30_000) as connection:
        answers = await asyncio.gather(*(connection.ask(observation(poll)) for poll in range(200)))
    assert {(answer.reply.text, answer.call.retries) for answer in answers} == {("Here.", 0)}
    assert len(set(fake.peers)) == 200


async def test_provider_options_pass_through():
    await ask(
        fake := FakeOpenAi(), provider={"temperature": 0, "stream_options": None, "max_completion_tokens": 9}
    )
    (request,) = fake.requests
    assert (request["temperature"], request["max_completion_tokens"]) == (0, 9)
    assert not request.keys() & {"stream_options", "max_tokens"}


@every_provider
async def test_the_scene_as_text_with_the_conversation_and_the_memory(kind):
    seen = Observation(
        900, BRIEFING, (Frame(1, 500, b"", "- a red pot"),), (Utterance(700, "Is it hot?"),), "lid off"
    )
    async with kind() as fake, connected(fake.spec, fake.url, memory=True) as connection:
        await connection.ask(seen)
    assert all(
        words in str(fake.requests) for words in ("a red pot", "[0.7 s] Person: Is it hot?", "lid off")
    )
    assert "image" not in str(fake.requests)


@every_provider
async def test_a_text_model(kind):
    async with (
        kind(Turn(status=503), Turn(["<think>Hm.</think> Ye", "s"])) as fake,
        open_text_model(fake.spec, options(fake.url)) as model,
    ):
        assert await model.complete("Judge.", "Good?", [JPEG]) == Completion("Yes", Usage(100, 12, 30))
    assert jpegs_in(fake.requests[-1]) == [JPEG] and "Judge." in str(fake.requests[-1])
