import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

import ivg_stream
from ivg_stream.bench.near_misses import near_misses
from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.scores.episodes import score_record
from ivg_stream.bench.suites import load_suite
from ivg_stream.runtime.episode import Episode
from ivg_stream.runtime.events import Pacing, Replied
from ivg_stream.runtime.record import as_record
from ivg_stream.runtime.setup import Setup, Timing
from ivg_stream.users.personas import load_persona
from tests.bench.running import toy_config


def again(record, reply, sooner_ms):
    """The same replies to the same requests, with one of them charged less."""
    episode, replies = Episode(record.started.setup), {each.id: each for each in record.of(Replied)}
    while not episode.ended:
        if request := episode.open_tick().request:
            old = replies.get(request.poll, Replied(0, request.poll, 0, "silent"))
            episode.deliver(
                Replied(0, old.id, old.delay_ms - sooner_ms * (old.id == reply), old.form, old.reply)
            )
        episode.close_tick()
    events = [record.started, *episode.take_events(), episode.footer(0, Pacing())]
    return {each.mistake: each.outcome for each in score_record(as_record(events)).verdicts}


@pytest.mark.parametrize("suite", ["kitchen", "home", "phone"])
@settings(derandomize=True, max_examples=2, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.randoms(use_true_random=True))
def test_a_reply_that_much_sooner_prevents_the_mistake_and_one_tick_less_does_not(suite, chance):
    loaded, delay_ms = load_suite(suite), chance.randrange(4000, 16_000, 50)
    case, persona = chance.choice(loaded.cases), load_persona(chance.choice(loaded.personas))
    # With room for every request, moving one reply moves no request.
    record = play_offline(Setup(case, persona, timing=Timing(in_flight=32)), "oracle", f"{delay_ms}ms")
    misses = [each for each in near_misses(record) if each.sooner_ms and each.sooner_ms <= delay_ms]
    assume(misses)
    for each in misses:
        assert again(record, each.reply, each.sooner_ms)[each.mistake] == "prevented"
        assert again(record, each.reply, each.sooner_ms - 100)[each.mistake] != "prevented"


def test_a_run_reports_it_and_gives_none_where_no_speed_would_do(tmp_path):
    def verdicts(delay_ms):
        config = toy_config(
            tmp_path, ivg_stream.Arm("oracle", f"{delay_ms}ms", in_flight=32), personas=("baseline",)
        )
        return {
            each.case: each.verdicts[0] for each in ivg_stream.run(config, tmp_path / str(delay_ms)).episodes
        }

    late = verdicts(5000)
    assert (late["toy-0"].outcome, late["toy-0"].replayed, late["toy-0"].missed_by_ms) == ("late", True, None)
    enough_ms = 5000 - late["toy-3"].missed_by_ms
    assert verdicts(enough_ms)["toy-3"].outcome == "prevented"
    assert verdicts(enough_ms + 100)["toy-3"].missed_by_ms == 100
