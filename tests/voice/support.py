"""Scripted speech models, a scripted voice server, and a toy world whose user talks on cue."""

import asyncio
import base64
import json
from contextlib import asynccontextmanager, suppress

import numpy as np
import websockets
from msgspec.structs import replace

from ivg_stream.adapters.frames import FramePolicy
from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.registry import open_assistant
from ivg_stream.audio.samples import from_pcm, to_pcm
from ivg_stream.audio.settings import VoiceSettings
from ivg_stream.latency.specs import parse_latency
from ivg_stream.runtime.episode import Episode
from ivg_stream.runtime.metered_episode import MeteredEpisode
from ivg_stream.runtime.play import play
from ivg_stream.runtime.record import as_record, encode_events, parse_record
from ivg_stream.runtime.replay import first_difference
from ivg_stream.runtime.setup import Conditions, Setup, Timing
from ivg_stream.users.personas import Persona
from ivg_stream.worlds.cases import Case, EventSpec
from ivg_stream.worlds.protocol import Happening
from ivg_stream.worlds.registry import register_world
from tests.runtime.support import WARNING, Toy, ToyWorld

WORD_MS = 300
MEEK = Persona("meek", trust=0.9, tolerance=1)


def tone(ms, rate=16_000):
    return (0.2 * np.sin(np.arange(round(ms * rate / 1000)) * 2 * np.pi * 440 / rate)).astype(np.float32)


class ScriptedModels:
    """Every word is a tone of WORD_MS, and whatever is transcribed is the toy's warning."""

    def say(self, text, voice):
        return tone(WORD_MS * len(text.split()))

    def transcribe(self, samples):
        return WARNING


class TalkingWorld(ToyWorld):
    def __init__(self, case, clean):
        super().__init__(case, clean)
        self.t_ms, self.talks_at = 0, case.settings["talks_at"]

    def advance(self, ms):
        self.t_ms += ms
        super().advance(ms)
        return [Happening("wondered", "What now?", failed=True)] * (str(self.t_ms) in self.talks_at)


class Talking(Toy):
    name = "talking"

    def build(self, case, dice, clean=False):
        return TalkingWorld(case, clean)


register_world(Talking())


def voice_setup(seconds=6, talks_at=(), mistake=False, mode="polled", persona=MEEK, **voice):
    """The user says two words at each of `talks_at`, whoever else is speaking."""
    settings = {"steps": round(seconds / 0.8), "window_ms": 4000, "talks_at": list(map(str, talks_at))}
    case = Case("talk", "talking", "stir", events=(EventSpec("add_foreign"),) * mistake, settings=settings)
    return Setup(case, persona, timing=Timing(), mode=mode, voice=VoiceSettings(**voice))


async def play_aloud(player, setup, latency="0s", models=None, **conditions):
    """The record, which has been written, read back and, unless it is void, replayed."""
    events, episode = [], Episode(setup)
    conditions = Conditions("arm", "model", latency, **conditions)
    metered = MeteredEpisode(
        episode, conditions, parse_latency(latency), events.extend, models or ScriptedModels()
    )
    await play(metered, player(episode) if callable(player) else player)
    record = parse_record(encode_events(events), "the record")
    assert record == as_record(events)
    assert record.closed.status == "void" or first_difference(record) is None
    return record


async def play_spec(spec, setup, latency="0s", options=None, **more):
    real = setup.mode == "native"
    async with open_assistant(spec, options or AdapterOptions(timeout_ms=20_000), FramePolicy()) as assistant:
        more = {"clock": "real" if real else "virtual"} | more
        return await play_aloud(assistant, setup, "measured" if real else latency, **more)


def speech(ms, text=None, id=1, rate=24_000, last=True, **more):
    pcm = base64.b64encode(to_pcm(tone(ms, rate))).decode()
    return (
        {"type": "speech", "id": id, "rate": rate, "pcm": pcm, "last": last}
        | ({"text": text} if text else {})
        | more
    )


class Server:
    """`script(server, message)` gives the messages to send back. A poll that they leave open gets a silence."""

    def __init__(self, script=lambda server, message: (), hears=True):
        self.script, self.hears, self.received = script, hears, []
        self.loud = self.was_loud = False

    def of(self, kind):
        return [message for message in self.received if message["type"] == kind]

    def microphone(self):
        return from_pcm(b"".join(base64.b64decode(message["pcm"]) for message in self.of("audio")))

    async def episode(self, socket):
        self.socket = socket
        with suppress(websockets.ConnectionClosed):
            async for data in socket:
                self.received.append(message := json.loads(data))
                self.was_loud = self.loud
                if message["type"] == "audio":
                    self.loud = np.abs(from_pcm(base64.b64decode(message["pcm"]))[-80:]).max() > 0.05
                replies = list(self.script(self, message) or ())
                if message["type"] == "start":
                    replies.append({"type": "ready", "hears": self.hears})
                elif message["type"] == "poll" and not any("poll" in each for each in replies):
                    replies.append({"type": "say", "poll": message["id"], "text": ""})
                await self.send(*replies)

    async def send(self, *messages, after_s=0):
        await asyncio.sleep(after_s)
        for message in messages:
            await self.socket.send(json.dumps(message))

    @asynccontextmanager
    async def running(self):
        async with websockets.serve(self.episode, "127.0.0.1", 0, max_size=None) as listening:
            yield f"ws://127.0.0.1:{listening.sockets[0].getsockname()[1]}"

    async def play(self, setup, latency="0s", **more):
        async with self.running() as url:
            return await play_spec(url, setup, latency, **more)


def at_polls(script):
    """`script` maps the time of a poll to its messages. A `poll` of True becomes that poll's id."""

    def answer(server, message):
        messages = script.get(message["t_ms"], ()) if message["type"] == "poll" else ()
        return [each | {"poll": message["id"]} if each.get("poll") is True else each for each in messages]

    return answer


def native(setup):
    return replace(setup, mode="native")
