"""What the adapter tests share."""

import socket
import ssl
from contextlib import asynccontextmanager, contextmanager

import numpy as np
import trustme

from ivg_stream.adapters.frames import FramePolicy
from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.registry import open_assistant
from ivg_stream.runtime.events import Replied
from ivg_stream.streams.jpeg import decode_jpeg, encode_jpeg
from ivg_stream.streams.messages import Briefing, Frame, Observation
from tests.runtime.support import WARNING, play_episode, toy_case, toy_setup

KEY = "sk-made-up-0123456789abcdef"
BRIEFING = Briefing(
    "Stir the pot.", ("No sugar.",), ("No onions.",), {"add_foreign": "adds what does not belong"}
)
JPEG = encode_jpeg(np.full((36, 64, 3), (30, 200, 30), np.uint8))
POLICY = FramePolicy()


def observation(poll=0, t_ms=0, **more):
    return Observation(t_ms, BRIEFING, (Frame(t_ms // 500, t_ms, JPEG),), poll=poll, **more)


def advise(jpeg):
    """The toy world is red while the sugar is carried."""
    red, green, _ = decode_jpeg(jpeg)[0, 0]
    return WARNING if red > green else ""


def options(base_url=None, **more):
    return AdapterOptions(
        **{"base_url": base_url, "backoff_ms": 1, "retries": 2, "timeout_ms": 30_000} | more
    )


@asynccontextmanager
async def connected(spec, base_url=None, mode="polled", policy=POLICY, **more):
    async with (
        open_assistant(spec, options(base_url, **more), policy) as assistant,
        assistant.connect(BRIEFING, mode) as connection,
    ):
        yield connection


async def ask(fake, spec=None, **more):
    async with fake, connected(spec or fake.spec, fake.url, **more) as connection:
        return await connection.ask(observation())


async def episode(spec, base_url=None, latency="measured", setup=None, conditions=None, **more):
    async with open_assistant(spec, options(base_url, **more), POLICY) as assistant:
        return await play_episode(assistant, latency, setup, **(conditions or {}))


async def native_episode(spec, base_url=None, **more):
    setup = toy_setup(toy_case(steps=2, window_ms=5000), "native", words_per_minute=0)
    return await episode(spec, base_url, setup=setup, conditions={"clock": "real"}, **more)


def replies(record):
    return list(record.of(Replied))


@contextmanager
def dead_port():
    """A port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def tls_pair():
    """The TLS context of a loopback server, and of a client that trusts it."""
    authority, trusting = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    authority.configure_trust(trusting)
    authority.issue_cert("127.0.0.1").configure_cert(serving := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))
    return serving, trusting
