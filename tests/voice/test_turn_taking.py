"""The voice metrics, against servers whose behaviour is known."""

import asyncio
import time

import pytest

from ivg_stream.bench.reports.voice import voice_report
from ivg_stream.bench.scores.episodes import score_record
from ivg_stream.runtime.events import Uttered
from ivg_stream.users.personas import Persona
from tests.runtime.support import WARNING
from tests.voice.support import Server, at_polls, native, speech, voice_setup

HUSH = {"type": "hush"}


def report(record):
    return voice_report([score_record(record)])


async def test_a_server_that_answers_two_turns_in_three():
    script = {2000: [speech(500, "Good.", poll=True)], 18_000: [speech(500, "Good.", poll=True)]}
    voice = report(
        await Server(at_polls(script)).play(voice_setup(22, talks_at=[1000, 9000, 17_000]), "250ms")
    )
    assert (voice.response_rate.count, voice.response_rate.of) == (2, 3)
    assert voice.first_audio_ms.median == 650
    assert voice.yield_rate.of == 0


async def test_a_server_that_stops_for_one_interruption_in_two():
    talk = [speech(4500, "Good.", poll=True)]
    # The third ends by itself just after the user cuts in, which shows nothing.
    script = {0: talk, 2000: [HUSH], 3000: talk, 9000: talk}
    voice = report(await Server(at_polls(script)).play(voice_setup(16, talks_at=[1200, 4000, 13_000])))
    assert (voice.yield_rate.count, voice.yield_rate.of, voice.yield_ms.median) == (1, 2, 800)


async def test_starting_while_the_user_speaks_is_an_interruption_and_no_answer():
    server = Server(at_polls({1000: [speech(2000, "Good.", poll=True)]}))
    voice = report(await server.play(voice_setup(8, talks_at=[800])))
    assert (voice.interruptions_per_turn.mean, voice.response_rate.of) == (1, 0)


@pytest.mark.parametrize("jumpy", [False, True])
async def test_selectivity_tells_a_server_that_stops_at_every_sound(jumpy):
    def script(server, message):
        if jumpy and server.loud and not server.was_loud:
            return [HUSH]
        if message["type"] == "poll" and message["t_ms"] % 10_000 == 0:
            return [speech(8000, "Good.", id=message["id"], rate=4000, poll=message["id"])]

    setup = voice_setup(80, persona=Persona("agreeable", trust=1, tolerance=1))
    ignored = report(await Server(script).play(setup)).ignored["backchannel"]
    assert ignored.of > 2
    assert ignored.rate == (not jumpy)


async def test_on_the_real_clock_first_audio_is_the_servers_own_time():
    """The server times itself from the microphone's clock, so a busy machine changes both figures alike."""
    began, sent, tasks = [], [], []

    async def answer(server):
        await asyncio.sleep(0.4)
        sent.append(time.perf_counter())
        await server.send(speech(200, "Good."))

    def script(server, message):
        if message["type"] == "audio":
            began.append(time.perf_counter() - (message["t_ms"] + 20) / 1000)
        if server.was_loud and not server.loud:
            tasks.append(asyncio.create_task(answer(server)))

    record = await Server(script).play(native(voice_setup(6, talks_at=[500, 2300, 4000])))
    true_ms = [
        1000 * (at - min(began)) - line.end_ms for at, line in zip(sent, record.of(Uttered), strict=False)
    ]
    errors = [
        abs(a - b) for a, b in zip(score_record(record).turn_taking.first_audio_ms, true_ms, strict=False)
    ]
    assert min(errors) < 30


async def test_a_late_warning_shows_the_time_spent_finding_the_end_of_a_turn():
    script = {2000: [{"type": "end_of_turn"}], 3000: [speech(2500, WARNING, poll=True)]}
    setup = voice_setup(talks_at=[900], mistake=True)
    spent = score_record(await Server(at_polls(script)).play(setup, "200ms")).verdicts[0].spent
    assert (spent.end_of_turn_ms, spent.noticing_ms, spent.inference_ms) == (700, 1300, 200)
