"""Finds how much sooner a late warning had to land, by playing its episode again with that one reply moved."""

import copy
import math
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from ivg_stream.bench.scores.timeline import Timeline
from ivg_stream.bench.scores.verdicts import give_verdicts
from ivg_stream.runtime.episode import Episode
from ivg_stream.runtime.events import Arrival, NearMiss, Opened, Replied
from ivg_stream.runtime.record import Record
from ivg_stream.users.events import Settled

FIRST_STEP_MS = 1600
"""About as long as a short warning takes to say and take in."""

Landings = list[tuple[int, Arrival]]


def near_misses(record: Record) -> tuple[NearMiss, ...]:
    """Empty where a model or a person played the user or listened, since nobody can say what they would have done."""
    setup = record.started.setup
    if setup.user != "simulated" or setup.listener or setup.case.recording or setup.voice:
        return ()
    timeline = Timeline(record)
    late = [each for each in give_verdicts(timeline)[0] if each.outcome == "late"]
    if not late:
        return ()
    # With no requests, every other reply lands just when it did.
    episode, landings = Episode(replace(setup, mode="native")), sorted(_landings(timeline), key=_time)
    tick_ms, found = setup.timing.tick_ms, []
    for verdict in sorted(late, key=lambda each: each.cue_ms):
        assert verdict.reply is not None
        _play(episode, landings, verdict.cue_ms)
        landed_ms = timeline.lines[verdict.reply].arrives_ms
        commit_ms = timeline.on_tick(verdict.commit_ms or timeline.end_ms)
        too_little_ms = max(0, landed_ms - commit_ms - tick_ms)
        prevents = partial(_prevents, episode, landings, verdict.mistake, verdict.reply)
        sooner_ms = _least(prevents, too_little_ms, landed_ms - episode.t_ms, tick_ms)
        found.append(NearMiss(verdict.mistake, verdict.reply, sooner_ms))
    return tuple(found)


def _time(landing: tuple[int, Arrival]) -> int:
    return landing[0]


def _landings(timeline: Timeline) -> Iterator[tuple[int, Arrival]]:
    arrivals: list[Arrival] = [*timeline.of(Opened), *timeline.of(Replied)]
    for event in arrivals:
        if isinstance(event, Opened) or event.reply.text or event.reply.done:
            tail_ms = event.tail_ms if isinstance(event, Replied) else 0
            due_ms = timeline.asked_ms.get(event.id, 0) + math.ceil((event.delay_ms or 0) + tail_ms)
            yield max(event.t_ms, timeline.on_tick(due_ms)), replace(event, delay_ms=None)


def _play(episode: Episode, landings: Landings, until_ms: float, mistake: int | None = None) -> bool:
    """Whether that mistake was prevented. It stops as soon as that is known."""
    waiting = [each for each in reversed(landings) if each[0] >= episode.t_ms]
    while not episode.ended and episode.t_ms < until_ms:
        while waiting and waiting[-1][0] <= episode.t_ms:
            episode.deliver(waiting.pop()[1])
        episode.close_tick()
        for event in episode.take_events():
            if isinstance(event, Settled) and event.mistake == mistake:
                return event.prevented
    return False


def _prevents(at_cue: Episode, landings: Landings, mistake: int, reply: int, sooner_ms: int) -> bool:
    moved = [(t_ms - sooner_ms if arrival.id == reply else t_ms, arrival) for t_ms, arrival in landings]
    return _play(copy.deepcopy(at_cue), sorted(moved, key=_time), math.inf, mistake)


def _least(works: Callable[[int], bool], low: int, most: int, tick_ms: int) -> int | None:
    """A time up to `most` that works, where one tick less does not. `low` is known not to."""
    step = math.ceil(FIRST_STEP_MS / tick_ms) * tick_ms
    while low < most and not works(high := min(low + step, most)):
        low, step = high, 2 * step
    if low >= most:
        return None
    while high - low > tick_ms:
        middle = low + (high - low) // tick_ms // 2 * tick_ms
        low, high = (low, middle) if works(middle) else (middle, high)
    return high
