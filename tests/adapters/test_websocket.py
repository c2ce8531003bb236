import asyncio
import base64
import os

import pytest

from ivg_stream.adapters.protocol import CallTimeout, EndpointError, Usage
from ivg_stream.streams.messages import Frame, Reply, Utterance
from tests.adapters.sockets import Server, ack, say, with_acks
from tests.adapters.support import (
    JPEG,
    KEY,
    advise,
    connected,
    dead_port,
    episode,
    native_episode,
    observation,
    replies,
)
from tests.runtime.support import WARNING, toy_case, toy_setup


def advice(frame):
    return advise(base64.b64decode(frame["jpeg"]))


async def test_a_polled_episode_keeps_to_the_protocol():
    async with Server(on_poll=lambda poll: [say(poll, advice(server.of("frame")[-1]))]) as server:
        record = await episode(server.url, latency="200ms", setup=toy_setup(toy_case(window_ms=5000)))
    assert record.ended.success and WARNING in [reply.reply.text for reply in replies(record)]
    start, *middle, end = server.received
    assert (start["type"], start["protocol"], start["mode"], end) == ("start", 1, "polled", {"type": "end"})
    assert all(words in start["instructions"] for words in ("Stir the pot.", "No sugar.", "add_foreign"))
    assert [frame["id"] for frame in server.of("frame")] == list(range(len(server.of("frame"))))
    assert all(poll["frame"] == poll["t_ms"] // 500 for poll in server.of("poll"))
    # What the user says during one tick goes out with the next.
    places = {"frame": 0, "user": 101, "poll": 2}
    order = [message["t_ms"] + places[message["type"]] for message in middle]
    assert order == sorted(order) and "Sec-WebSocket-Extensions" not in server.request.headers


async def test_a_native_episode():
    def on_frame(frame):
        return [{"type": "say", "frame": frame["id"], "text": advice(frame)}, say({"id": 0}, "Never heard.")]

    async with Server(on_frame=on_frame) as server:
        record = await native_episode(server.url)
    assert record.ended.success and not server.of("poll") and record.closed.pacing.stray_replies
    assert {reply.reply.text for reply in replies(record)} == {"", WARNING}
    assert [reply.call.frame for reply in replies(record)][:2] == [0, 1]


async def test_polls_overlap_and_strays_are_counted_but_never_spoken():
    def on_poll(poll):
        noise = [
            {"type": "weather"},
            {"no": "type"},
            say({"id": 9}, "Stray."),
            {"type": "say", "text": "Stray."},
        ]
        answers = [say(poll, "Second.", mood=3), say(poll, "Again."), say({"id": 0}, "First.")]
        return [*noise, *answers] if poll["id"] else []

    async with Server(on_poll=on_poll) as server, connected(server.url) as connection:
        for frame in range(3):
            await connection.push(Frame(frame, 500 * frame, JPEG))
        answers = await asyncio.gather(
            connection.ask(observation(0, 700)), connection.ask(observation(1, 1000))
        )
    assert [answer.reply.text for answer in answers] == ["First.", "Second."] and connection.stray == 3
    assert [poll["frame"] for poll in server.of("poll")] == [1, 2]
    assert answers[0].call.sent_bytes > 3 * len(JPEG) > answers[1].call.sent_bytes


async def test_a_say_after_the_timeout_is_stray():
    def on_poll(poll):
        return [say({"id": 0}, "Late."), say(poll, "In time.")] if poll["id"] else []

    async with Server(on_poll=on_poll) as server, connected(server.url, timeout_ms=300) as connection:
        with pytest.raises(CallTimeout):
            await connection.ask(observation(0))
        assert (await connection.ask(observation(1))).reply.text == "In time." and connection.stray == 1


@pytest.mark.parametrize(
    ("fields", "reply", "form"),
    [
        (
            {"text": "Hi \ud800", "flag": {"error": "stall"}, "done": True},
            Reply("Hi ?", "stall", True),
            "spoken",
        ),
        ({"text": '{"text": "as is"}', "usage": "lots", "raw": 1}, Reply('{"text": "as is"}'), "spoken"),
        ({"text": " ", "flag": None}, Reply(), "silent"),
        ({"text": None}, Reply(), "cut_off"),
        ({"text": 7}, Reply(), "malformed"),
        ({"text": "x" * 99}, Reply("x" * 20), "cut_off"),
        ({"text": "", "form": "refused"}, Reply(), "refused"),
    ],
)
async def test_what_a_say_can_hold(fields, reply, form):
    server = Server(on_poll=lambda poll: [say(poll) | fields])
    async with server, connected(server.url, max_reply_chars=20) as connection:
        answer = await connection.ask(observation())
    assert (answer.reply, answer.form, answer.call.usage) == (reply, form, None)


@pytest.mark.parametrize(
    ("fields", "reply", "form"),
    [
        ({"message": "Stop."}, Reply("Stop."), "malformed"),
        ({"txt": "Stop."}, Reply(), "malformed"),
        ({"flag": "stall", "usage": {"input": 1}}, Reply("", "stall"), "silent"),
    ],
)
async def test_words_under_another_name_are_not_taken_for_silence(fields, reply, form):
    server = Server(on_poll=lambda poll: [{"type": "say", "poll": poll["id"]} | fields])
    async with server, connected(server.url) as connection:
        answer = await connection.ask(observation())
    assert (answer.reply, answer.form) == (reply, form)


async def test_a_native_say_cannot_claim_a_frame_that_was_never_sent():
    server = Server(
        on_frame=lambda _: [{"type": "say", "frame": frame, "text": "Hi."} for frame in (3, 1500)]
    )
    async with server, connected(server.url, mode="native") as connection:
        await connection.push(Frame(3, 1500, JPEG))
        assert [(await connection.listen()).call.frame for _ in range(2)] == [3, None]


async def test_acks_give_the_backlog_and_the_time_a_frame_takes():
    go = asyncio.Event()
    server = Server(
        on_start=with_acks,
        on_frame=lambda frame: [go.wait(), 0.03, ack(frame)],
        on_poll=lambda poll: [say(poll, usage={"input": 5, "output": 2})],
    )
    async with server, connected(server.url) as connection:
        for frame in range(5):
            await connection.push(Frame(frame, frame * 500, JPEG))
        await connection.push(Utterance(2000, "Hello."))
        assert connection.backlog == 5
        go.set()
        await connection.drain(2)
        assert connection.backlog <= 2
        await connection.drain()
        assert connection.backlog == 0 and connection.frame_ms > 20
        assert (await connection.ask(observation())).call.usage == Usage(5, 2)


@pytest.mark.parametrize("clock", ["virtual", "real"])
@pytest.mark.parametrize(
    ("handlers", "reason"),
    [
        ({"on_start": lambda _: []}, 'did not answer "start" with "ready" within 0.2 s'),
        ({"on_start": lambda _: [None]}, "closed before the episode ended"),
        ({"on_poll": lambda _: [None]}, "closed before the episode ended"),
        ({"on_poll": lambda _: []}, "never replied"),
        ({"on_poll": lambda _: ["Hello"]}, "not a JSON object: Hello"),
        (
            {"on_frame": lambda _: [{"type": "error", "message": "No GPU\x1b[2J"}, None]},
            r"error: No GPU\x1b[2J",
        ),
    ],
)
async def test_a_faulty_server_voids_the_episode(handlers, reason, clock):
    async with Server(**handlers) as server:
        setup = toy_setup(toy_case(steps=1, mistake=False))
        record = await episode(server.url, setup=setup, conditions={"clock": clock}, timeout_ms=200)
    assert record.closed.status == "void" and reason in record.closed.reason


async def test_acks_that_never_come_void_the_episode():
    async with Server(on_start=with_acks) as server:
        record = await episode(server.url, timeout_ms=200)
    assert "did not acknowledge frame 0 within 0.2 s" in record.closed.reason


async def test_a_dead_or_deaf_port_voids_the_episode():
    with dead_port() as port:
        assert "nothing is listening" in (await episode(f"ws://127.0.0.1:{port}")).closed.reason
    held = []
    async with await asyncio.start_server(lambda _, writer: held.append(writer), "127.0.0.1", 0) as deaf:
        record = await episode(f"ws://127.0.0.1:{deaf.sockets[0].getsockname()[1]}", timeout_ms=100)
        held[0].close()
    assert "did not accept a connection within 0.1 s" in record.closed.reason


async def test_a_server_that_stops_reading_is_a_fault():
    jpeg = os.urandom(500_000)
    async with Server(on_start=lambda _: [{"type": "ready"}, 3600.0]) as server:
        with pytest.raises(EndpointError, match=r"has read nothing for 0.3 s"):
            async with connected(server.url, timeout_ms=300) as connection:
                for frame in range(500):
                    await connection.push(Frame(frame, frame, jpeg))


async def test_credentials_reach_the_server_and_no_record():
    def on_poll(_):
        return [
            {"type": "error", "message": f"{server.request.path} {server.request.headers['Authorization']}"}
        ]

    async with Server(on_poll=on_poll) as server:
        record = await episode(server.url.replace("//", "//me:open-sesame@") + f"/a?token={KEY}")
    assert server.request.path == f"/a?token={KEY}"
    assert server.request.headers["Authorization"] == "Basic " + base64.b64encode(b"me:open-sesame").decode()
    assert record.closed.reason == f"{server.url}/a reported an error: /a?token=[hidden] Basic [hidden]"
