"""The examples, as processes of their own: our protocol, a real Pipecat pipeline and a real LiveKit session."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from ivg_stream.audio.models import LOCAL_MODELS
from ivg_stream.bench.scores.timeline import Timeline
from ivg_stream.bridges.server import EpisodeSocket
from ivg_stream.runtime.events import Played, TurnEnded
from ivg_stream.users.events import Heard
from tests.voice.support import play_spec, voice_setup

EXAMPLES = Path(__file__).parents[2] / "examples"


@contextmanager
def example(name):
    with subprocess.Popen(
        [sys.executable, EXAMPLES / name, "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


@pytest.mark.parametrize("name", ["pipecat_agent.py", "livekit_agent.py"])
async def test_an_agent_hears_the_user_and_is_heard(name):
    with example(name) as url:
        record = await play_spec(url, voice_setup(25, [500], mode="native"), models=LOCAL_MODELS)
        polled = await play_spec(url, voice_setup())
    assert record.closed.status == "scored", record.closed.reason
    first = next(iter(Timeline(record).lines.values()))
    assert first.text.lower().startswith("i heard you say this, loud and clear: what now")
    assert next(record.of(Played)).whole
    assert any("loud and clear" in each.text for each in record.of(Heard))
    assert next(record.of(TurnEnded)).at_ms <= first.arrives_ms
    assert "--mode native" in polled.closed.reason


class Recorder(EpisodeSocket):
    def __init__(self):
        super().__init__(None, "")

    def said(self):
        messages = [self._outbox.get_nowait() for _ in range(self._outbox.qsize())]
        return [(each["id"], each["text"].strip()) for each in messages if each.get("text")]


async def test_livekits_text_stays_with_its_audio_whichever_comes_first():
    from livekit import rtc

    from ivg_stream.bridges.livekit import _Speaker

    speaker = _Speaker(caller := Recorder())
    for order in (
        "audio flush text written",
        "text written audio flush",
        "audio text clear text written",
        "audio flush",
    ):
        for step in order.split():
            if step == "audio":
                await speaker.capture_frame(rtc.AudioFrame(bytes(320), 16_000, 1, 160))
            elif step == "text":
                await speaker.captions.capture_text(f"Reply {caller.utterance}.")
            else:
                {"flush": speaker.flush, "written": speaker.captions.flush, "clear": speaker.clear_buffer}[
                    step
                ]()
    speaker.captions.finish()
    assert caller.said() == [(0, "Reply 0."), (1, "Reply 1.")]


def test_doctor_checks_the_audio_path():
    with example("voice_assistant.py") as url:
        command = [sys.executable, "-m", "ivg_stream", "doctor", "--voice", "--model", url]
        done = subprocess.run(command, capture_output=True, text=True)
    found = {line.split()[1]: line.split()[0] for line in done.stdout.splitlines()}
    # The example only ever says the same words.
    assert found == {"models": "ok", "listens": "ok", "speaks": "ok", "sees": "fail", "yields": "ok"}, done
