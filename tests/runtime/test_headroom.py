import asyncio
import gc
import time
from contextlib import ExitStack
from itertools import pairwise

import ivg_stream
from ivg_stream.bench.controls import make_control
from ivg_stream.runtime import headroom as module
from ivg_stream.runtime.headroom import CROWD, HEADROOM, MOST_UNCOLLECTED, Headroom
from ivg_stream.runtime.metered_episode import MeteredEpisode
from tests.bench.running import toy_config
from tests.runtime.support import play_episode, toy_case, toy_setup


async def test_starts_are_not_held_while_the_clocks_keep_well_up():
    headroom = Headroom()
    headroom.note(49, 100)
    assert await asyncio.gather(*(headroom.wait(100) for _ in range(3))) == [0, 0, 0]


async def test_one_short_pause_holds_nothing_back_but_a_second_does():
    headroom = Headroom()
    for _ in range(3):
        headroom.note(600, 1000)
    assert await headroom.wait(100) == 0
    await asyncio.sleep(0.15)
    headroom.note(60, 100)
    assert await headroom.wait(100) > 0


async def test_an_episode_waits_while_another_is_falling_behind():
    strained, order = asyncio.Event(), []
    loop = asyncio.get_running_loop()

    async def play(name, tick_s):
        def control(episode):
            made = make_control("silent", episode)

            def observe(outgoing):
                order.append(name)
                time.sleep(tick_s)
                if len(order) == 4:
                    loop.call_soon_threadsafe(strained.set)

            made.observe = observe
            return made

        return await play_episode(control, "0s", toy_setup(toy_case(steps=2, mistake=False)), clock="real")

    slow = asyncio.create_task(play("slow", 0.15))
    await strained.wait()
    later = await play("later", 0)
    assert (await slow).closed.pacing.degraded and later.closed.pacing.held_ms > 0
    assert order == sorted(order, reverse=True)


def test_the_report_says_that_episodes_were_held_back(tmp_path, monkeypatch):
    async def held(frame_ms):
        return 2500

    monkeypatch.setattr(HEADROOM, "wait", held)
    config = toy_config(tmp_path, ivg_stream.Arm("silent", clock="real"), limit=1, no_mistakes=True)
    (arm,) = ivg_stream.run(config, tmp_path / "out").arms
    assert any(note.startswith("1 held back, for up to 2.5 s") for note in arm.notes)


async def test_no_first_clock_starts_while_another_episode_is_loading():
    headroom = Headroom()
    with headroom.loading():
        first = asyncio.create_task(headroom.wait(100))
        await asyncio.sleep(0.25)
        assert not first.done()
    assert await first == 0
    with headroom.running(), headroom.loading():
        assert await asyncio.wait_for(headroom.wait(100), 5) == 0


async def test_a_stalled_event_loop_degrades_an_episode():
    loop = asyncio.get_running_loop()

    def control(episode):
        made = make_control("silent", episode)
        made.observe = lambda outgoing: outgoing.t_ms == 300 and loop.call_soon_threadsafe(time.sleep, 0.4)
        return made

    record = await play_episode(control, "0s", toy_setup(toy_case(steps=2, mistake=False)), clock="real")
    assert "behind" in record.closed.pacing.degraded[0]


async def test_starts_spread_their_frames_over_the_interval_however_they_arrive(monkeypatch):
    now = 0.0

    async def sleep(seconds):
        nonlocal now
        now += 1000 * seconds

    monkeypatch.setattr(module, "now_ms", lambda: now)
    monkeypatch.setattr(module.anyio, "sleep", sleep)
    headroom, phases = Headroom(), []
    assert (await headroom.wait(500), now) == (0, 0)
    with headroom.running():
        for count in range(64):
            now = 500 * (now // 500 + 1 + count % 3)  # All would otherwise take their frames together.
            await headroom.wait(500)
            phases.append(now % 500)
    assert min(later - earlier for earlier, later in pairwise(sorted(phases))) > 500 / 64 / 3


def test_cases_that_wait_their_turn_are_loaded_before_any_clock_starts(tmp_path, monkeypatch):
    order = []
    warm_up, start_timing = MeteredEpisode.warm_up, MeteredEpisode.start_timing

    def loading(self, player=None):
        order.append((self.episode.setup.case.id, self.episode.setup.repeat))
        warm_up(self, player)

    monkeypatch.setattr(MeteredEpisode, "warm_up", loading)
    monkeypatch.setattr(
        MeteredEpisode, "start_timing", lambda self: order.append("start") or start_timing(self)
    )
    arm = ivg_stream.Arm("silent", clock="real")
    ivg_stream.run(
        toy_config(tmp_path, arm, limit=3, repeats=3, concurrency=2, no_mistakes=True), tmp_path / "out"
    )
    assert len(set(order[: order.index("start")])) == order.count("start") == 3


def full_collections():
    return gc.get_stats()[2]["collections"]


def crowd(headroom):
    clocks = ExitStack()
    for _ in range(CROWD):
        clocks.enter_context(headroom.running())
    return clocks


def test_no_full_collection_stops_a_crowd_of_clocks_or_the_last_of_them():
    headroom, thresholds = Headroom(), gc.get_threshold()
    with headroom.running():
        crowd(headroom).close()
        before = full_collections()
        heap = [[] for _ in range(len(gc.get_objects()) + 300_000)]
        assert full_collections() == before
    heap += [[] for _ in range(100_000)]
    assert gc.get_threshold() == thresholds and full_collections() > before


async def test_a_long_run_lets_its_clocks_run_out_and_then_collects():
    headroom = Headroom()
    with crowd(headroom):
        before = full_collections()
        for _ in range(MOST_UNCOLLECTED):
            with headroom.running():
                pass
        starts = asyncio.gather(headroom.wait(100), headroom.wait(100))
        await asyncio.sleep(0.25)
        assert not starts.done() and full_collections() == before
    assert await starts == [0, 0] and full_collections() > before
