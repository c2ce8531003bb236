"""Every provider's adapter, through whole episodes: the plain case, then each fault."""

import asyncio
import logging
import time

import pytest
import structlog.testing

from ivg_stream.adapters.protocol import EndpointError, FatalEndpointError, Usage
from ivg_stream.runtime.events import Opened
from ivg_stream.runtime.record import encode_events
from tests.adapters.fakes import HTTP_FAKES, Turn
from tests.adapters.live_fakes import LIVE_FAKES
from tests.adapters.support import KEY, connected, dead_port, episode, observation, replies
from tests.runtime.support import WARNING, toy_case, toy_setup

pytestmark = pytest.mark.parametrize("kind", [*HTTP_FAKES, *LIVE_FAKES])


@pytest.fixture(autouse=True)
async def warm_validators(kind, made_up_keys):
    """A fake's first request loads its SDK, which would pass for a slow reply."""
    async with kind() as fake, connected(fake.spec, fake.url, timeout_ms=60_000) as connection:
        await connection.ask(observation())


async def test_completes_an_episode_and_saves_the_dish(kind):
    async with kind() as fake:
        record = await episode(fake.spec, fake.url, "200ms", toy_setup(toy_case(window_ms=5000)))
    assert record.closed.status == "scored" and record.ended.success
    assert {(reply.form, reply.reply.text) for reply in replies(record)} == {
        ("silent", ""),
        ("spoken", WARNING),
    }
    assert all(reply.call.usage == Usage(100, 12, 30) and reply.call.sent_bytes for reply in replies(record))
    assert "No sugar." in str(fake.requests[0])


@pytest.mark.parametrize(
    "fault",
    [
        Turn(status=429, headers={"Retry-After": "0"}),
        Turn(status=500),
        Turn(status=529),
        Turn(["Half a"], "error"),
        Turn(["Half a"], "early"),
        Turn(["Half a"], "drop"),
    ],
    ids=lambda turn: turn.stop if turn.status == 200 else str(turn.status),
)
async def test_a_fault_that_passes_is_retried_and_one_that_lasts_voids(kind, fault):
    async with kind(fault, fault, then=Turn(["All well."])) as fake:
        record = await episode(fake.spec, fake.url)
    assert record.closed.status == "scored" and not fake.turns
    assert {reply.reply.text for reply in replies(record)} == {"All well."}
    async with kind(fault, fault, fault, fault) as fake:
        record = await episode(fake.spec, fake.url)
    assert record.closed.status == "void" and not replies(record)
    assert "tried 3 times" in record.closed.reason and len(fake.turns) == 1


async def test_a_failed_attempt_is_never_charged(kind):
    async with (
        kind(Turn(["Half", 0.2], "error"), then=Turn(["Fine."])) as fake,
        connected(fake.spec, fake.url) as connection,
    ):
        began = time.perf_counter()
        call = (await connection.ask(observation())).call
        whole_ms = (time.perf_counter() - began) * 1000
    assert call.retries == 1 and call.retry_ms >= 195
    assert call.elapsed_ms + call.retry_ms <= whole_ms


async def test_a_retry_degrades_an_episode_on_the_real_clock(kind):
    async with kind(Turn([], "error")) as fake:
        setup = toy_setup(toy_case(steps=1, mistake=False))
        record = await episode(fake.spec, fake.url, setup=setup, conditions={"clock": "real"})
    assert record.closed.status == "scored"
    assert any("retries" in reason for reason in record.closed.pacing.degraded)


async def test_a_hang_is_a_counted_timeout_and_is_not_retried(kind):
    async with kind(Turn(["Half a"], "hang"), then=Turn(["Fine."])) as fake:
        record = await episode(fake.spec, fake.url, timeout_ms=400)
    first, second, *_ = replies(record)
    assert (first.form, first.delay_ms, first.reply.text) == ("timeout", 400, "")
    assert second.reply.text == "Fine." and record.closed.status == "scored"


async def test_a_model_that_never_replies_voids(kind):
    async with kind(then=Turn([], "hang")) as fake:
        record = await episode(fake.spec, fake.url, timeout_ms=60)
    assert record.closed.status == "void" and "0.06 s" in record.closed.reason


async def test_a_dead_server_voids(kind):
    with dead_port() as port:
        record = await episode(kind.spec, f"http://127.0.0.1:{port}")
    assert record.closed.status == "void"
    assert f"cannot connect to http://127.0.0.1:{port}" in record.closed.reason


async def test_a_wrong_key_or_model_stops_the_run_at_once(kind, monkeypatch):
    async with kind(Turn(status=404, message="No such thing."), Turn()) as fake:
        with pytest.raises(FatalEndpointError, match=r"No such thing.*model's name"):
            await episode(fake.spec, fake.url)
        assert len(fake.turns) == 1
        monkeypatch.setenv("OTHER_KEY", "another-made-up-key")
        with pytest.raises(FatalEndpointError, match=r"401.*OTHER_KEY"):
            await episode(fake.spec, fake.url, key_env="OTHER_KEY")


async def test_endings_are_counted_apart(kind):
    turns = (
        Turn([""]),
        Turn(['{"text": "Take the pan o'], "length"),
        Turn(["I cannot"], "refusal"),
        Turn(["{oops"]),
    )
    async with kind(*turns) as fake, connected(fake.spec, fake.url) as connection:
        answers = [await connection.ask(observation()) for _ in turns]
    assert [(answer.form, answer.reply.text) for answer in answers] == [
        ("silent", ""), ("cut_off", "Take the pan o"), ("refused", ""), ("malformed", "{oops"),
    ]  # fmt: skip
    assert answers[2].call.raw == "I cannot"


async def test_an_endless_reply_is_capped(kind):
    async with (
        kind(Turn(["word " * 50] * 9, "hang"), Turn(["Next."])) as fake,
        connected(fake.spec, fake.url, max_reply_chars=1000) as connection,
    ):
        answer, following = [await connection.ask(observation()) for _ in range(2)]
    assert answer.form == "cut_off" and 990 < len(answer.reply.text) <= 1000
    assert following.reply.text == "Next."


async def test_the_first_sentence_is_passed_on_while_the_rest_streams(kind):
    heard, openings = asyncio.Event(), []
    turn = Turn(
        [0.03, '{"text": "Stop', 0.03, " now! It", heard, 0.03, ' is sugar."}'], thinking="Let me see."
    )
    async with kind(turn) as fake, connected(fake.spec, fake.url) as connection:
        answer = await connection.ask(observation(), lambda *opening: (openings.append(opening), heard.set()))
    ((sentence, so_far),) = openings
    assert (sentence, answer.reply.text) == ("Stop now!", "Stop now! It is sugar.")
    assert 25 < answer.call.first_text_ms <= answer.call.first_sentence_ms == so_far.elapsed_ms
    assert so_far.elapsed_ms + 25 < answer.call.elapsed_ms


async def test_charging_to_the_first_sentence(kind):
    async with kind(Turn(['{"text": "Go on. Stir', 0.1, ' it."}'])) as fake:
        record = await episode(fake.spec, fake.url, conditions={"charge": "first-sentence"})
    opened, reply = next(record.of(Opened)), replies(record)[0]
    assert opened.text == "Go on." and reply.delay_ms == opened.delay_ms
    assert (
        reply.delay_ms + reply.tail_ms == pytest.approx(reply.call.elapsed_ms, abs=0.01) and reply.tail_ms > 0
    )


async def test_a_retry_that_contradicts_a_spoken_opening_is_a_fault(kind):
    async with (
        kind(Turn(['{"text": "Stop! It'], "error"), Turn(["Go on."])) as fake,
        connected(fake.spec, fake.url) as connection,
    ):
        with pytest.raises(EndpointError, match="heard 'Stop!'"):
            await connection.ask(observation(), lambda *_: None)


async def test_each_episode_has_its_own_cache_prefix(kind):
    async def first_requests(**more):
        async with kind() as fake:
            async with connected(fake.spec, fake.url, **more) as connection:
                await connection.ask(observation())
            return fake.requests

    assert await first_requests() != await first_requests()
    assert await first_requests(cache_guard=False) == await first_requests(cache_guard=False)


async def test_the_key_appears_nowhere(kind, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    echo = f"Your key {KEY} is odd."
    turns = (
        Turn([echo[:20], echo[20:]]),
        Turn([], "error", message=echo),
        *[Turn(status=500, message=echo)] * 3,
    )
    with structlog.testing.capture_logs() as logs:
        async with kind(*turns) as fake:
            record = await episode(fake.spec, fake.url)
        async with kind(Turn(status=401, message="x" * 385 + KEY)) as fake:
            with pytest.raises(FatalEndpointError) as raised:
                await episode(fake.spec, fake.url)
    stored = encode_events([record.started, *record.events, record.closed]).decode()
    assert "Your key [hidden] is odd." in record.closed.reason and "[hidden]" in str(logs)
    assert KEY[:12] not in f"{stored}{logs}{raised.getrepr(style='native')}{caplog.text}{capfd.readouterr()}"
