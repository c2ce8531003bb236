"""Speech over the WebSocket protocol, with scripted audio."""

import asyncio
import base64
from contextlib import nullcontext

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.protocol import Answer, Assistant, Call, Connection
from ivg_stream.bench.scores.episodes import score_record
from ivg_stream.runtime.episode import Episode
from ivg_stream.runtime.events import Hushed, Played, Sound, SpeechEnded, Uttered
from ivg_stream.streams.messages import Reply
from ivg_stream.users.events import Heard, Interjected, Said
from ivg_stream.users.interjections import BARGE_INS
from ivg_stream.users.personas import Persona
from tests.runtime.support import WARNING
from tests.voice.support import WORD_MS, Server, at_polls, native, play_aloud, speech, voice_setup

LONG = "Stir the pot. Stir the pot. Stir the pot. Stir the pot. Don't add the sugar."


def heard(record):
    return [(each.spoken_ms, each.text) for each in record.of(Heard)]


@pytest.mark.parametrize("clock", ["virtual", "real"])
async def test_a_server_that_hears_gets_the_whole_microphone_and_no_text(clock):
    server = Server()
    record = await server.play(voice_setup(2, talks_at=[500]), clock=clock)
    assert server.of("start")[0]["audio"] == {"rate": 16_000}
    assert len(server.microphone()) == 16 * record.ended.t_ms
    chunks = server.of("audio")
    ends = [each["t_ms"] + len(base64.b64decode(each["pcm"])) // 32 for each in chunks]
    assert [each["t_ms"] for each in chunks] == [0, *ends[:-1]]
    line = next(record.of(Uttered))
    loud = (abs(server.microphone()) > 0.05).nonzero()[0] / 16
    assert (loud[0], loud[-1]) == pytest.approx((line.start_ms, line.start_ms + 2 * WORD_MS), abs=1)
    assert 0 < server.microphone()[:4000].std() < 0.002
    assert not server.of("user")


async def test_a_server_that_knows_only_text_gets_each_line_once_spoken_and_is_synthesised():
    server = Server(at_polls({2000: [{"type": "say", "poll": True, "text": "Stir the pot."}]}), hears=False)
    record = await server.play(voice_setup(talks_at=[500]), "200ms")
    assert server.of("user") == [{"type": "user", "t_ms": 500 + 2 * WORD_MS, "text": "What now?"}]
    assert not server.of("audio")
    assert heard(record) == [(2200 + 3 * WORD_MS, "Stir the pot.")]
    assert score_record(record).turn_taking.first_audio_ms == (1100,)


async def test_a_hush_leaves_the_rest_unheard_and_played_says_how_much():
    server = Server(at_polls({1000: [speech(6000, LONG, id=7, poll=True)], 3000: [{"type": "hush"}]}))
    record = await server.play(voice_setup(8))
    assert server.of("played") == [{"type": "played", "id": 7, "ms": 2000, "whole": False}]
    assert [text for _, text in heard(record)] == ["Stir the pot."]
    assert next(record.of(SpeechEnded)).unspoken.endswith(WARNING)


@pytest.mark.parametrize(("ms", "won"), [(1000, True), (6000, False)])
async def test_the_same_warning_saves_the_dish_only_if_it_is_spoken_fast_enough(ms, won):
    server = Server(at_polls({1000: [speech(ms, WARNING, poll=True, flag="add_foreign")]}))
    score = score_record(await server.play(voice_setup(mistake=True)))
    assert score.success == won
    assert score.verdicts[0].flagged
    assert score.verdicts[0].outcome == ("prevented" if won else "late")


@pytest.mark.parametrize("poll", [{"poll": True}, {}])
async def test_speech_with_no_text_is_transcribed_and_scored(poll):
    server = Server(at_polls({1000: [speech(500, last=False, **poll), speech(500)]}))
    record = await server.play(voice_setup(mistake=True), "300ms")
    assert heard(record) == [(pytest.approx(2300, abs=10), WARNING)]
    score = score_record(record)
    assert (score.success, score.replies["spoken"], score.verdicts[0].outcome) == (True, 1, "prevented")


async def test_with_transcribe_the_text_that_comes_with_speech_is_not_believed():
    server = Server(at_polls({1000: [speech(1000, "Stir the pot.", poll=True)]}))
    assert [text for _, text in heard(await server.play(voice_setup(transcribe=True)))] == [WARNING]


async def test_each_piece_carries_its_own_words_and_utterances_play_in_order():
    pieces = [
        speech(2000, "Stir the pot.", last=False, poll=True),
        speech(700, WARNING),
        speech(600, "Good.", id=2),
    ]
    server = Server(at_polls({1000: pieces[:2], 2000: pieces[2:]}))
    record = await server.play(voice_setup())
    assert heard(record) == [(3000, "Stir the pot."), (3700, WARNING), (4300, "Good.")]
    assert [(each["id"], each["ms"], each["whole"]) for each in server.of("played")] == [
        (1, 2700, True),
        (2, 600, True),
    ]


async def test_text_with_too_little_audio_is_heard_no_faster_than_anyone_speaks():
    record = await Server(at_polls({1000: [speech(20, LONG, poll=True)]})).play(voice_setup())
    assert heard(record)[-1][0] > 3000


@pytest.mark.parametrize("rate", [8000, 11_025, 44_101, 96_000])
async def test_odd_rates_and_a_sample_split_between_pieces_keep_the_true_length(rate):
    pcm = base64.b64decode(speech(1500, rate=rate)["pcm"])
    first, second = (base64.b64encode(part).decode() for part in (pcm[:1001], pcm[1001:] + b"\0"))
    pieces = [
        speech(0, WARNING, rate=rate, last=False, poll=True, pcm=first),
        speech(0, rate=rate, pcm=second),
    ]
    record = await Server(at_polls({1000: pieces})).play(voice_setup())
    assert heard(record) == [(2500, WARNING)]


@pytest.mark.parametrize(
    ("piece", "reason"),
    [
        ({"rate": 0}, "whose rate"), ({"rate": "fast"}, "whose rate"), ({"rate": 10**9}, "whose rate"),
        ({"pcm": "#?!"}, "not base64"), ({"pcm": [1, 2]}, "not base64"),
    ],
)  # fmt: skip
async def test_speech_that_cannot_be_played_is_void_with_the_reason(piece, reason):
    record = await Server(at_polls({1000: [speech(100, poll=True) | piece]})).play(voice_setup())
    assert record.closed.status == "void"
    assert reason in record.closed.reason


async def test_endless_speech_is_void():
    pieces = [speech(50_000, "La.", rate=4000, last=False, poll=True)] * 3
    record = await Server(at_polls({1000: pieces})).play(voice_setup())
    assert "longer than the limit of 120 s" in record.closed.reason


async def test_an_utterance_that_trickles_on_for_ever_is_void():
    async def trickle(server):
        while True:
            await server.send(speech(10, last=False), after_s=0.02)

    tasks = []

    def script(server, message):
        if message["type"] == "poll" and not tasks:
            tasks.append(asyncio.create_task(trickle(server)))
            return [speech(10, "La.", last=False, poll=message["id"])]

    record = await Server(script).play(voice_setup(), options=AdapterOptions(timeout_ms=1500))
    tasks[0].cancel()
    assert "did not finish an utterance" in record.closed.reason


async def test_speech_does_not_queue_up_for_ever():
    script = {t_ms: [speech(40_000, "La.", id=t_ms, rate=4000, poll=True)] for t_ms in range(0, 6000, 1000)}
    server = Server(at_polls(script))
    await server.play(voice_setup())
    assert server.of("played")[0] == {"type": "played", "id": 3000, "ms": 0, "whole": False}


async def test_an_utterance_that_is_never_finished_is_heard_as_far_as_it_went():
    server = Server(at_polls({1000: [speech(900, "stir the pot", last=False, poll=True)]}))
    assert heard(await server.play(voice_setup(8))) == [(1900, "stir the pot")]


@pytest.mark.parametrize("mode", ["polled", "native"])
async def test_a_connection_that_drops_in_mid_utterance_is_void(mode):
    def script(server, message):
        if message["type"] == "frame" and message["t_ms"] >= 500:
            server.socket.transport.abort()
        elif message["type"] == "frame":
            return [speech(3000, LONG, last=False)]

    record = await Server(script).play(voice_setup(mode=mode))
    assert record.closed.status == "void"
    assert "closed before the episode ended" in record.closed.reason


async def test_on_the_real_clock_speech_is_timed_from_its_arrival_and_transcribed_in_time():
    def script(server, message):
        if message["type"] == "audio" and message["t_ms"] == 1000:
            return [speech(800)]

    record = await Server(script).play(native(voice_setup(3, mistake=True)))
    start_ms = next(record.of(Played)).spans[0][0]
    assert start_ms >= 1020
    assert heard(record)[0] == (pytest.approx(start_ms + 800, abs=10), WARNING)
    assert record.ended.success


async def test_a_text_reply_that_opens_early_is_spoken_once():
    class Line(Connection):
        async def ask(self, observation, on_opening=None):
            if observation.poll != 1:
                return Answer(Reply(), "silent", Call())
            on_opening("Stir the pot.", Call(100))
            return Answer(Reply(f"Stir the pot. {WARNING}"), "spoken", Call(400))

    class Streamer(Assistant):
        def connect(self, briefing, mode):
            return nullcontext(Line())

    record = await play_aloud(Streamer(), voice_setup(), "measured", charge="first-sentence")
    assert heard(record) == [(2000, "Stir the pot."), (3200, WARNING)]


@pytest.mark.parametrize("text", ["Stir the pot, then wait.", "Next:\n- stir the pot\n- the sugar stays out"])
async def test_a_synthesised_reply_has_the_clauses_of_a_written_one(text):
    server, setup = Server(at_polls({0: [{"type": "say", "poll": True, "text": text}]}), False), voice_setup()
    aloud, written = await server.play(setup), await server.play(replace(setup, voice=None))
    assert [words for _, words in heard(aloud)] == [words for _, words in heard(written)] != []


def test_a_caption_that_comes_a_letter_at_a_time_is_heard_as_it_plays():
    episode = Episode(voice_setup(mode="native"))
    for at, letter in enumerate(f"Stir the pot. {WARNING}"):
        episode.deliver(Sound(0, 1, 100 * at, 100, letter, runs_on=True))
    while episode.t_ms < 2500:
        episode.close_tick()
    assert [each.text for each in episode.take_events() if isinstance(each, Heard)] == ["Stir the pot."]


async def test_users_join_in_by_persona():
    async def joining_in(**axes):
        setup = voice_setup(60, persona=Persona("someone", **axes))
        record = await Server(at_polls({0: [speech(60_000, "Good.", rate=4000, poll=True)]}), False).play(
            setup
        )
        barge_ins = sum(each.text in BARGE_INS for each in record.of(Said))
        return barge_ins, [each.kind for each in record.of(Interjected)]

    assert (await joining_in(tolerance=0))[0] > 3
    assert (await joining_in(tolerance=1, trust=1))[1].count("backchannel") > 3


_PIECES = st.tuples(
    st.integers(0, 600), st.integers(0, 900), st.sampled_from(["", "Stir", "the pot.", WARNING])
)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.lists(_PIECES, min_size=1, max_size=4), max_size=3), st.integers(0, 9000))
def test_audio_never_overlaps_and_no_word_is_heard_before_it_plays(utterances, hush_ms):
    episode, at_ms = Episode(voice_setup(30, mode="native")), 0
    for id, pieces in enumerate(utterances):
        for place, (gap_ms, ms, text) in enumerate(pieces, 1):
            episode.deliver(Sound(0, id, at_ms := at_ms + gap_ms, ms, text, last=place == len(pieces)))
    episode.deliver(Hushed(0, hush_ms))
    while not episode.ended:
        episode.close_tick()
    events = episode.take_events()
    played = {each.reply: each for each in events if isinstance(each, Played)}
    times = [ms for each in played.values() for span in each.spans for ms in span]
    assert times == sorted(times)
    assert not any(start < hush_ms < end for each in played.values() for start, end in each.spans)
    for id, pieces in enumerate(utterances):
        assert played[id].ms <= (sent_ms := sum(ms for _, ms, _ in pieces))
        assert played[id].ms == sent_ms or not played[id].whole
    assert all(each.spoken_ms > played[each.reply].spans[0][0] for each in events if isinstance(each, Heard))
