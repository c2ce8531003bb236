"""`openai/` against a real llama.cpp server with a vision model."""

import pytest

from ivg_stream.adapters.frames import FramePolicy
from ivg_stream.adapters.probe import draw_card
from ivg_stream.adapters.registry import open_text_model
from ivg_stream.streams.messages import Frame, Observation
from tests.adapters.support import BRIEFING, connected, options

SMALL = FramePolicy(newest=1, size=(224, 224))
PATIENT = {"timeout_ms": 300_000, "max_tokens": 24}
pytestmark = pytest.mark.model


@pytest.mark.parametrize("stream", [True, False])
async def test_a_reply_is_timed_and_counted_and_owes_nothing_to_another_episode(base_url, stream):
    seen = Observation(0, BRIEFING, (Frame(0, 0, draw_card("red", SMALL)),))
    async with connected("openai/local", base_url, stream=stream, **PATIENT) as connection:
        answer = await connection.ask(seen)
    print(answer)
    call = answer.call
    assert (call.raw or answer.reply.text).strip() and call.retries == 0
    assert call.usage.input > 200 and 0 < call.usage.output <= 24 and call.usage.cached < 20
    assert 0 < call.first_text_ms <= call.elapsed_ms
    assert (call.elapsed_ms - call.first_text_ms > 10) == stream


async def test_the_picture_reaches_the_model(base_url):
    async with open_text_model(
        "openai/local", options(base_url, provider={"temperature": 0}, **PATIENT)
    ) as model:
        completion = await model.complete("", "What colour is the circle?", [draw_card("blue", SMALL)])
    print(completion)
    assert "blue" in completion.text.lower()
