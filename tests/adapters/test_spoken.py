"""The live APIs aloud, against fakes. Those of OpenAI and Gemini check both directions by the official SDKs' types."""

import asyncio
import base64
import json

import numpy as np
import pytest

from ivg_stream.audio.samples import from_pcm
from ivg_stream.bench.arms import complete_arms, make_rules
from ivg_stream.bench.config import Arm, RunConfig
from ivg_stream.bench.scores.episodes import score_record
from ivg_stream.common.errors import InputError
from ivg_stream.runtime.events import Played
from ivg_stream.users.events import Heard
from tests.adapters.fakes import validate
from tests.adapters.live_fakes import LiveFake
from tests.adapters.support import options
from tests.voice.support import play_spec, speech, tone, voice_setup

WORDS = ("Stir the ", "pot. And ", "then go on stirring it for as long as you possibly can.")


class Listening(LiveFake):
    """It answers the user's first line with five seconds of speech, and stops at their second."""

    loud, lines, seconds, drops = False, 0, 0, False

    def edge(self, samples, rate):
        self.seconds += len(samples) / rate
        was_loud, self.loud = self.loud, bool(np.abs(samples).max(initial=0) > 0.05)
        self.lines += self.loud > was_loud
        return {(1, False, True): "answer", (2, True, False): "stop"}.get((self.lines, self.loud, was_loud))


class Realtime(Listening):
    spec, key_headers = "openai-realtime/test-model", ("Authorization",)

    async def converse(self, request, socket):
        from openai.types.realtime import RealtimeClientEvent, RealtimeServerEvent

        async def send(kind, **fields):
            validate(RealtimeServerEvent, event := {"type": kind, "event_id": "e"} | fields)
            await socket.send_json(event)

        await send("session.created", session={"type": "realtime"})
        place = {"response_id": "r", "item_id": "said", "output_index": 0, "content_index": 0}
        async for received in socket:
            self.requests.append(message := received.json())
            validate(RealtimeClientEvent, message)
            if message["type"] == "session.update":
                await send("session.updated", session=message["session"])
            match "audio" in message and self.edge(from_pcm(base64.b64decode(message["audio"])), 24_000):
                case "answer":
                    await send("input_audio_buffer.speech_stopped", item_id="u", audio_end_ms=0)
                    for words in WORDS:
                        await send("response.output_audio_transcript.delta", delta=words, **place)
                    for _ in range(5):
                        await send("response.output_audio.delta", delta=speech(1000)["pcm"], **place)
                    if self.drops:
                        return request.transport.abort()
                    usage = {"input_tokens": 100, "output_tokens": 12}
                    await send("response.done", response={"id": "r", "status": "completed", "usage": usage})
                case "stop":
                    await send("input_audio_buffer.speech_started", item_id="u2", audio_start_ms=0)


class Gemini(Listening):
    spec, key_headers = "gemini-live/test-model", ("x-goog-api-key",)

    async def converse(self, request, socket):
        from google.genai import types

        async def send(**message):
            types.LiveServerMessage.model_validate_json(text := json.dumps(message))
            await socket.send_bytes(text.encode())

        audio = {"inlineData": {"mimeType": "audio/pcm;rate=24000", "data": speech(1000)["pcm"]}}
        async for received in socket:
            self.requests.append(message := received.json())
            types.RealtimeInputConfig.model_validate(message.get("setup", {}).pop("realtimeInputConfig", {}))
            parsed = types.LiveClientMessage.model_validate_json(json.dumps(message))
            if parsed.setup:
                await send(setupComplete={})
                continue
            match (sound := parsed.realtime_input.audio) and self.edge(from_pcm(sound.data), 16_000):
                case "answer":
                    await send(serverContent={"outputTranscription": {"text": WORDS[0]}})
                    for _ in range(5):
                        await send(serverContent={"modelTurn": {"parts": [audio]}})
                    if self.drops:
                        return request.transport.abort()
                    await send(serverContent={"generationComplete": True})
                    await send(serverContent={"outputTranscription": {"text": "".join(WORDS[1:])}})
                case "stop":
                    await send(serverContent={"interrupted": True})
                    await send(serverContent={"modelTurn": {"parts": [audio]}})
                    usage = {"promptTokenCount": 100, "responseTokenCount": 12}
                    await send(serverContent={"turnComplete": True}, usageMetadata=usage)


class MiniCpm(Listening):
    spec = "minicpm-o/4.5"

    def admits(self, request):
        return (request.path, request.query["mode"]) == ("/v1/realtime", "video")

    async def converse(self, request, socket):
        async def delta(kind, **fields):
            await socket.send_json({"type": "response.output.delta", "kind": kind} | fields)

        await socket.send_json({"type": "session.queue_done"})
        async for received in socket:
            self.requests.append(message := received.json())
            if message["type"] == "session.init":
                await socket.send_json({"type": "session.created"})
            elif message["type"] != "input.append":
                continue
            elif (
                self.edge(np.frombuffer(base64.b64decode(message["input"]["audio"]), "<f4"), 16_000)
                == "answer"
            ):
                await delta("text", text="Stir the pot.")
                await delta("audio", audio=base64.b64encode(tone(900, 24_000)).decode())
                await asyncio.sleep(0.05)
                await delta("listen")
            else:
                await delta("listen")


async def converse(fake, seconds=5, talks_at=(200, 3200)):
    return await play_spec(
        fake.spec, voice_setup(seconds, talks_at, mode="native"), options=options(fake.url)
    )


@pytest.mark.parametrize("kind", [Realtime, Gemini])
async def test_it_hears_answers_and_is_interrupted(kind):
    async with kind() as fake:
        record = await converse(fake)
    assert record.closed.status == "scored", record.closed.reason
    assert fake.seconds == pytest.approx(record.ended.t_ms / 1000, abs=0.01)
    assert "What now" not in (sent := json.dumps(fake.requests))
    assert "image/jpeg" in sent
    assert [each.text for each in record.of(Heard)] == ["Stir the pot."]
    [played], score = record.of(Played), score_record(record)
    assert played.hushed and 0 < played.ms < 5000
    assert (len(score.turn_taking.first_audio_ms), len(score.turn_taking.yield_ms)) == (1, 1)
    assert (score.replies["spoken"], score.traffic.usage.input) == (1, 100)
    cuts = [(each["item_id"], each["audio_end_ms"]) for each in fake.requests if "audio_end_ms" in each]
    assert cuts == [("said", played.ms)] * (kind is Realtime)


@pytest.mark.parametrize("kind", [Realtime, Gemini])
async def test_a_connection_that_drops_in_mid_utterance_is_void(kind):
    async with kind() as fake:
        fake.drops = True
        assert "closed before the episode ended" in (await converse(fake)).closed.reason


async def test_minicpm_takes_a_second_of_floats_with_a_frame():
    async with MiniCpm() as fake:
        record = await converse(fake, 4, [200])
    inputs = [each["input"] for each in fake.requests if "input" in each]
    assert {len(base64.b64decode(each["audio"])) for each in inputs} == {4 * 16_000}
    assert len(inputs) == record.ended.t_ms // 1000
    assert max(len(each["video_frames"]) for each in inputs) == 1
    assert [(each.ms, each.whole) for each in record.of(Played)] == [(900, True)]
    assert [each.text for each in record.of(Heard)] == ["Stir the pot."]


@pytest.mark.parametrize(
    ("arm", "voice", "advice"),
    [
        (Arm("gemini-live/x"), True, "use --mode native"),
        (Arm("minicpm-o/x"), False, "add --voice"),
        (Arm("minicpm-o/x", mode="native", clock="real"), True, "give its --base-url"),
    ],
)
def test_a_live_model_is_never_quietly_run_as_text(arm, voice, advice):
    config = RunConfig((arm,), voice=voice)
    with pytest.raises(InputError, match=advice):
        complete_arms(config, make_rules(config))
