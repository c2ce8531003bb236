import asyncio
from itertools import pairwise

import pytest

from ivg_stream.adapters.protocol import EndpointError, FatalEndpointError
from ivg_stream.bench.submissions.charges import wrong_charge
from ivg_stream.latency.specs import parse_latency
from ivg_stream.runtime.events import Requested
from ivg_stream.streams.messages import Frame, Observation, Utterance
from tests.adapters.fakes import Turn, jpegs_in
from tests.adapters.live_fakes import LIVE_FAKES, FakeLive, FakeRealtime
from tests.adapters.support import (
    BRIEFING,
    JPEG,
    ask,
    connected,
    episode,
    native_episode,
    observation,
    replies,
    tls_pair,
)
from tests.runtime.support import WARNING, toy_case, toy_setup

both = pytest.mark.parametrize("kind", LIVE_FAKES)


def window(t_ms, conversation=()):
    frames = tuple(Frame(at // 500, at, JPEG) for at in range(max(0, t_ms - 1500), t_ms + 1, 500))
    return Observation(t_ms, BRIEFING, frames, conversation)


@both
async def test_a_native_episode(kind):
    async with kind() as fake:
        record = await native_episode(fake.spec, fake.url)
    spoken = next(reply for reply in replies(record) if reply.reply.text)
    assert record.ended.success and spoken.reply.text == WARNING
    assert spoken.delay_ms is None and spoken.call.frame > 0 and spoken.call.usage.output == 12


@both
@pytest.mark.parametrize("stop", ["warn", "close"])
async def test_a_new_connection_is_told_what_the_old_one_knew(kind, stop):
    said = (Utterance(0, "I hate onions."),)
    async with (
        kind(Turn(["One."]), Turn(["Two."], stop), then=Turn(["More."])) as fake,
        connected(fake.spec, fake.url) as connection,
    ):
        answers = [await connection.ask(window(t_ms, said)) for t_ms in (0, 1000, 2000, 3000)]
    assert [answer.reply.text for answer in answers] == [
        "One.",
        "Two." if stop == "warn" else "More.",
        "More.",
        "More.",
    ]
    assert fake.connections == 2 and str(fake.requests).count("I hate onions.") == 2
    assert sum(answer.call.retry_ms > 0 for answer in answers) == 1


@both
async def test_overlapping_polls_take_turns(kind):
    async with (
        kind(Turn([0.02, "One."]), Turn(["Two."])) as fake,
        connected(fake.spec, fake.url) as connection,
    ):
        answers = await asyncio.gather(connection.ask(window(0)), connection.ask(window(1000)))
    assert [answer.reply.text for answer in answers] == ["One.", "Two."]


async def test_realtime_sends_each_frame_once_and_keeps_its_context_bounded():
    async with FakeRealtime() as fake, connected(fake.spec, fake.url) as connection:
        for t_ms in range(0, 20_001, 1000):
            await connection.ask(window(t_ms))
    assert len(jpegs_in(fake.requests)) == 41 and 4 <= fake.most_frames < 8


@pytest.mark.parametrize(("gap_ms", "frames"), [(None, 6), (500, 11)])
async def test_live_keeps_to_its_frame_rate(gap_ms, frames):
    async with FakeLive() as fake, connected(fake.spec, fake.url, frame_gap_ms=gap_ms) as connection:
        for t_ms in (0, 500, 1000, 3000, 5000):
            await connection.ask(window(t_ms))
    assert len(jpegs_in(fake.requests)) == frames
    async with (
        FakeLive(*[Turn([])] * frames, Turn(["Yes."])) as fake,
        connected(fake.spec, fake.url, "native", frame_gap_ms=gap_ms) as connection,
    ):
        for frame in range(11):
            await connection.push(Frame(frame, frame * 500, JPEG))
        await connection.push(Utterance(5000, "Done?"))
        assert (await connection.listen()).reply.text == "Yes."
    assert len(jpegs_in(fake.requests)) == frames


async def test_live_is_not_charged_for_playback():
    async with FakeLive(Turn(["Stop."])) as fake, connected(fake.spec, fake.url) as connection:
        fake.playback_s, began = 0.3, asyncio.get_running_loop().time()
        call = (await connection.ask(observation())).call
        assert call.elapsed_ms < (asyncio.get_running_loop().time() - began) * 1000 - 200 and call.usage


async def test_native_live_speaks_before_playback_ends():
    async with FakeLive(Turn(["Stop."])) as fake, connected(fake.spec, fake.url, "native") as connection:
        fake.playback_s = 3600
        await connection.push(Frame(0, 0, JPEG))
        assert (await connection.listen()).reply.text == "Stop."


@pytest.mark.parametrize("resumes", [True, False])
@pytest.mark.parametrize("stop", ["warn", "close"])
async def test_native_live_reconnects(stop, resumes):
    async with FakeLive(Turn([], stop), then=Turn(["Back."])) as fake:
        fake.resumes = resumes
        async with connected(fake.spec, fake.url, "native") as connection:
            await connection.push(Utterance(0, "I hate onions."))
            gap = await connection.listen()
            await connection.push(Frame(0, 0, JPEG))
            assert (await connection.listen()).reply.text == "Back."
    assert gap.form == "silent" and gap.call.retry_ms > 0
    handles = [
        message["setup"]["sessionResumption"].get("handle") for message in fake.requests if "setup" in message
    ]
    assert handles == ([None, "h1"] if resumes else [None, "h1", None])
    assert str(fake.requests).count("I hate onions.") == 2


async def test_native_live_gives_up_on_a_server_that_keeps_closing():
    async with (
        FakeLive(then=Turn([], "close")) as fake,
        connected(fake.spec, fake.url, "native") as connection,
    ):
        with pytest.raises(EndpointError, match=r"code 1011.*tried 3 times"):
            for frame in range(3):
                await connection.push(Frame(frame, frame * 1000, JPEG))
                await connection.listen()


class ScriptedLive(FakeLive):
    """Each turn is a list of `serverContent` messages, updates of the handle, pauses, and closes with a code."""

    def __init__(self, *script):
        super().__init__(then=Turn(["unused"]))
        self.script = list(script)

    async def respond(self, request, socket, send, turn, pieces):
        for step in self.script.pop(0):
            if isinstance(step, float):
                await asyncio.sleep(step)
            elif isinstance(step, tuple):
                await socket.close(code=step[0], message=step[1].encode())
            else:
                await (send(**step) if "sessionResumptionUpdate" in step else send(serverContent=step))


def words(text):
    return {"outputTranscription": {"text": text}}


AUDIO = {"modelTurn": {"parts": [{"inlineData": {"mimeType": "audio/pcm", "data": "AAAA"}}]}}
GENERATED, COMPLETE = {"generationComplete": True}, {"turnComplete": True}


async def test_what_trails_a_turn_is_no_reply_to_the_next_poll():
    fake = ScriptedLive([words("One."), COMPLETE, {"waitingForInput": True}], [0.05, words("Two."), COMPLETE])
    async with fake, connected(fake.spec, fake.url) as connection:
        await connection.ask(window(0))
        await asyncio.sleep(0.05)
        second = await connection.ask(window(1000))
    assert second.reply.text == "Two." and second.call.elapsed_ms > 40


async def test_native_audio_with_no_transcript_is_counted_but_the_end_of_a_spoken_turn_is_not(monkeypatch):
    monkeypatch.setattr("ivg_stream.adapters.live.TRANSCRIPT_LAG_S", 0.01)
    turns = [AUDIO, words("One."), GENERATED, 0.1, COMPLETE, AUDIO, COMPLETE, AUDIO, words("Two."), COMPLETE]
    async with ScriptedLive(turns) as fake, connected(fake.spec, fake.url, "native") as connection:
        await connection.push(Frame(0, 0, JPEG))
        answers = [await connection.listen() for _ in range(2)]
    assert [(answer.reply.text, answer.form) for answer in answers] == [("One.", "spoken"), ("", "cut_off")]


async def test_a_native_reply_that_goes_on_after_a_false_end_is_awaited():
    turn = [words("One."), GENERATED, {"interactionStatus": "IN_PROGRESS"}, 0.5, words(" Two."), COMPLETE]
    async with ScriptedLive(turn) as fake, connected(fake.spec, fake.url, "native") as connection:
        await connection.push(Frame(0, 0, JPEG))
        assert (await connection.listen()).reply.text == "One. Two."


@pytest.mark.parametrize("mode", ["polled", "native"])
@pytest.mark.parametrize("late_s", [0.01, 0.4])
async def test_a_transcript_that_trails_its_turn_is_awaited_uncharged(mode, late_s):
    fake = ScriptedLive(
        [AUDIO, words("Put it"), COMPLETE, late_s, words(" back.")], [AUDIO, COMPLETE, late_s, words("Good.")]
    )
    async with fake, connected(fake.spec, fake.url, mode) as connection:
        for t_ms, expected in ((0, "Put it back."), (1000, "Good.")):
            await connection.push(Frame(t_ms, t_ms, JPEG))
            began = asyncio.get_running_loop().time()
            answer = await (connection.ask(window(t_ms)) if mode == "polled" else connection.listen())
            assert (answer.reply.text, answer.form) == (expected, "spoken")
            assert answer.call.elapsed_ms < (asyncio.get_running_loop().time() - began - late_s) * 1000


@pytest.mark.parametrize(("first", "form"), [([AUDIO], "cut_off"), ([AUDIO, words("Stop.")], "spoken")])
async def test_a_transcript_that_comes_too_late_answers_no_other_poll(first, form, monkeypatch):
    monkeypatch.setattr("ivg_stream.adapters.gemini_live.TRANSCRIPT_WAIT_S", 0.05)
    fake = ScriptedLive([*first, COMPLETE, 0.8, words(" Put it back.")], [COMPLETE])
    async with fake, connected(fake.spec, fake.url) as connection:
        answers = [await connection.ask(window(t_ms)) for t_ms in (0, 1000)]
    assert [answer.form for answer in answers] == [form, "silent"]


async def test_a_rejected_turn_is_tried_on_one_fresh_connection():
    async with ScriptedLive(*[[(1007, "Request contains an invalid argument.")]] * 5) as fake:
        async with connected(fake.spec, fake.url, retries=4) as connection:
            with pytest.raises(
                EndpointError, match=r"1007: Request contains an invalid argument.*tried 2 times"
            ):
                await connection.ask(observation())
        assert [message["setup"]["sessionResumption"] for message in fake.requests if "setup" in message] == [
            {},
            {},
        ]


async def test_a_close_can_be_a_refusal_or_ask_for_a_wait():
    turns = (
        [(1008, "The input was blocked by safety filters.")],
        [(1011, "Quota exceeded. Please retry in 0.3s.")],
    )
    async with (
        ScriptedLive(*turns, [words("Back."), COMPLETE]) as fake,
        connected(fake.spec, fake.url) as connection,
    ):
        refused, waited = [await connection.ask(window(t_ms)) for t_ms in (0, 1000)]
    assert (refused.form, waited.reply.text, waited.call.retries) == ("refused", "Back.", 1)
    assert waited.call.retry_ms >= 295


async def test_a_handle_that_can_no_longer_resume_is_not_used():
    stale = {"sessionResumptionUpdate": {"resumable": False}}
    fake = ScriptedLive([stale, words("No onions, then."), COMPLETE, (1011, "Internal error.")])
    async with fake, connected(fake.spec, fake.url, "native") as connection:
        await connection.push(Utterance(0, "I hate onions."))
        for _ in range(2):
            await connection.listen()
        while len(fake.requests) < 4:
            await asyncio.sleep(0.01)
    setup, recap = fake.requests[-2:]
    assert setup["setup"]["sessionResumption"] == {}
    assert "I hate onions." in str(recap) and "No onions, then." in str(recap)


class FailingRealtime(FakeRealtime):
    """Ends its first replies with these details."""

    def __init__(self, *details):
        super().__init__(then=Turn(["Back."]))
        self.details = list(details)

    async def respond(self, request, socket, send, turn, jpegs):
        if not self.details:
            return await super().respond(request, socket, send, turn, jpegs)
        response = {"status": self.details[0]["type"], "status_details": self.details.pop(0)}
        await socket.send_json({"type": "response.done", "response": response})


async def test_realtime_waits_as_long_as_a_failed_reply_says():
    error = {"code": "rate_limit_exceeded", "message": "Try again in 0.4s."}
    answer = await ask(FailingRealtime({"type": "failed", "error": error}))
    assert (answer.reply.text, answer.call.retries) == ("Back.", 1) and answer.call.retry_ms >= 395


async def test_realtime_records_why_a_reply_ended():
    answer = await ask(FailingRealtime({"type": "incomplete", "reason": "max_output_tokens"}))
    assert (answer.form, answer.call.ending) == ("cut_off", "max_output_tokens")
    answer = await ask(FailingRealtime({"type": "failed", "error": {"code": "content_policy_violation"}}))
    assert (answer.form, answer.call.ending) == ("refused", "content_filter")


@both
@pytest.mark.parametrize("charge", ["reply", "first-sentence"])
async def test_a_poll_is_charged_its_wait_for_the_one_before(kind, charge):
    setup = toy_setup(toy_case(steps=1, mistake=False), poll_ms=100, in_flight=3)
    async with kind(then=Turn([0.25, '{"text": "Go on. "}'])) as fake:
        record = await episode(fake.spec, fake.url, setup=setup, conditions={"charge": charge})
    asked_ms = {event.request: event.t_ms for event in record.of(Requested)}
    lands_ms = [asked_ms[reply.id] + reply.delay_ms + reply.tail_ms for reply in replies(record)]
    assert len(lands_ms) >= 3 and all(later - sooner >= 245 for sooner, later in pairwise(lands_ms))
    second = replies(record)[1]
    assert second.queue_ms == pytest.approx(replies(record)[0].call.holds_ms - 100, abs=0.1)
    assert wrong_charge(record, parse_latency("measured")) is None


async def test_live_names_an_unknown_model():
    async with FakeLive() as fake:
        fake.refuse_setup = "models/test-model is not found"
        with pytest.raises(FatalEndpointError, match="check the model's name"):
            async with connected(fake.spec, fake.url):
                pass
    assert fake.connections == 1


async def test_a_secure_connection_needs_a_trusted_certificate(monkeypatch):
    serving, trusting = tls_pair()
    async with FakeLive(Turn(["Hello."]), tls=serving) as fake:
        with pytest.raises(EndpointError, match="certificate verify failed"):
            async with connected(fake.spec, fake.url, retries=0):
                pass
        monkeypatch.setattr("ivg_stream.adapters.sockets._tls", lambda: trusting)
        async with connected(fake.spec, fake.url) as connection:
            assert (await connection.ask(observation())).reply.text == "Hello."
