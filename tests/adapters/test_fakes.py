"""The official SDKs take the fakes for the real thing, and the fakes turn away what the SDKs' types do."""

import anthropic
import openai
import pytest
from google import genai

from tests.adapters.fakes import HTTP_FAKES, FakeAnthropic, FakeGemini, FakeOpenAi, FakeResponses, Turn
from tests.adapters.live_fakes import FakeLive, FakeRealtime
from tests.adapters.support import KEY, episode, tls_pair

HELLO = Turn(["Hel", "lo."], thinking="Hmm.")
MESSAGES = [{"role": "user", "content": "Hi"}]


async def test_openai_sdk():
    async with (
        FakeOpenAi(then=HELLO) as fake,
        openai.AsyncOpenAI(
            base_url=f"{fake.url}/v1", api_key=KEY, _strict_response_validation=True
        ) as client,
    ):
        chunks = [
            c async for c in await client.chat.completions.create(model="m", messages=MESSAGES, stream=True)
        ]
        whole = await client.chat.completions.create(model="m", messages=MESSAGES)
    assert "".join(chunk.choices[0].delta.content or "" for chunk in chunks if chunk.choices) == "Hello."
    assert chunks[-1].usage.prompt_tokens_details.cached_tokens == 30
    assert whole.choices[0].message.content == "Hello."


async def test_responses_sdk():
    async with (
        FakeResponses(then=HELLO) as fake,
        openai.AsyncOpenAI(
            base_url=f"{fake.url}/v1", api_key=KEY, _strict_response_validation=True
        ) as client,
    ):
        events = [event async for event in await client.responses.create(model="m", input="Hi", stream=True)]
        whole = await client.responses.create(model="m", input="Hi")
    assert "".join(event.delta for event in events if event.type == "response.output_text.delta") == "Hello."
    assert (events[-1].response.usage.output_tokens, whole.output_text) == (12, "Hello.")


async def test_anthropic_sdk():
    async with (
        FakeAnthropic(then=HELLO) as fake,
        anthropic.AsyncAnthropic(base_url=fake.url, api_key=KEY, _strict_response_validation=True) as client,
    ):
        async with client.messages.stream(model="m", max_tokens=9, messages=MESSAGES) as stream:
            streamed = await stream.get_final_message()
        whole = await client.messages.create(model="m", max_tokens=9, messages=MESSAGES)
    assert streamed.content[-1].text == whole.content[0].text == "Hello."
    assert (streamed.stop_reason, streamed.usage.output_tokens) == ("end_turn", 12)


async def test_gemini_sdk():
    async with (
        FakeGemini(then=HELLO) as fake,
        genai.Client(api_key=KEY, http_options={"base_url": fake.url}).aio as client,
    ):
        chunks = [
            c async for c in await client.models.generate_content_stream(model="test-model", contents="Hi")
        ]
        whole = await client.models.generate_content(model="test-model", contents="Hi")
    assert "".join(chunk.text or "" for chunk in chunks) == whole.text == "Hello."
    assert chunks[-1].candidates[0].finish_reason == "STOP"


async def test_realtime_sdk():
    text = ""
    async with (
        FakeRealtime(then=HELLO) as fake,
        openai.AsyncOpenAI(base_url=f"{fake.url}/v1", api_key=KEY) as client,
        client.realtime.connect(model="test-model") as connection,
    ):
        await connection.session.update(session={"type": "realtime", "output_modalities": ["text"]})
        await connection.response.create()
        while (event := await connection.recv()).type != "response.done":
            text += event.delta if event.type == "response.output_text.delta" else ""
    assert (text, event.response.status) == ("Hello.", "completed")


async def test_live_sdk():
    """This SDK speaks only TLS."""
    serving, trusting = tls_pair()
    async with FakeLive(then=HELLO, tls=serving) as fake:
        route = {"base_url": fake.url, "async_client_args": {"ssl": trusting}}
        async with (
            genai.Client(api_key=KEY, http_options=route).aio as client,
            client.live.connect(model="test-model", config={"response_modalities": ["AUDIO"]}) as session,
        ):
            await session.send_client_content(turns={"role": "user", "parts": [{"text": "Hi"}]})
            contents = [
                message.server_content async for message in session.receive() if message.server_content
            ]
    assert (
        "".join(part.output_transcription.text for part in contents if part.output_transcription) == "Hello."
    )
    assert contents[-1].turn_complete


@pytest.mark.parametrize("kind", [*HTTP_FAKES, FakeRealtime, FakeLive])
async def test_a_fake_rejects_a_field_that_the_sdk_does_not_have(kind):
    async with kind() as fake:
        record = await episode(fake.spec, fake.url, provider={"made_up": 1}, retries=0)
        assert fake.rejected.pop() and record.closed.status == "void"
