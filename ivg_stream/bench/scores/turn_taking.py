"""How the assistant took turns in a voice episode, by the definitions of tau2-bench's voice mode."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from ivg_stream.bench.scores.timeline import Timeline
from ivg_stream.runtime.events import Played, TurnEnded, Uttered

SAME_BREATH_MS = 300
"""Speech with a shorter gap than this has not stopped."""
WAIT_MS = 5000
"""A user who speaks again sooner than this has not given the assistant its turn."""
ANSWER_MS = 10_000
"""Speech that begins later than this answers nothing."""
YIELD_MS = 2000
"""An assistant that is interrupted should stop within this."""
DISTRACTED_MS = 1000
"""One that stops this soon after an interjection did not ignore it."""
PROVOKED_MS = 2000
"""Nor did one that starts to speak this soon after it."""
IGNORABLE = ("backchannel", "tic", "aside")


class TurnTaking(Struct, frozen=True):
    first_audio_ms: tuple[int, ...]
    """One for each turn that was answered."""
    turns: int
    """Those that left room for an answer."""
    yield_ms: tuple[int, ...]
    barge_ins: int
    interruptions: int
    lines: int
    ignored: dict[str, tuple[int, int]]
    """For each kind of interjection, those that were ignored and all that tested it."""
    end_of_turn_ms: tuple[int, ...]


class _Speech(Struct):
    """The assistant's speech from one silence to the next."""

    start_ms: int
    end_ms: int
    last: Played


def turn_taking(timeline: Timeline) -> TurnTaking | None:
    if not timeline.started.setup.voice:
        return None
    speeches, end_ms = _speeches(timeline), timeline.end_ms
    sounds = [each for each in timeline.of(Uttered) if each.start_ms < min(each.end_ms, end_ms)]
    lines = [each for each in sounds if each.kind == "line"]
    answers = list(_answers(lines, speeches, end_ms))
    # Lines in one breath are one interruption.
    openers = lines[:1] + [b for a, b in pairwise(lines) if b.start_ms - a.end_ms > SAME_BREATH_MS]
    stops = [ms for line in openers if (ms := _stop_ms(line, speeches, YIELD_MS, end_ms)) is not None]
    ignored = {
        kind: [
            passed
            for each in sounds
            if each.kind == kind and (passed := _ignored(each, speeches, end_ms)) is not None
        ]
        for kind in IGNORABLE
    }
    return TurnTaking(
        tuple(ms for ms in answers if ms is not None),
        len(answers),
        tuple(ms for ms in stops if ms <= YIELD_MS),
        len(stops),
        sum(any(line.start_ms < speech.start_ms < line.end_ms for line in lines) for speech in speeches),
        len(openers),
        {kind: (sum(results), len(results)) for kind, results in ignored.items()},
        tuple(decided - ended for ended, decided in ends_of_turns(timeline)),
    )


def ends_of_turns(timeline: Timeline) -> Iterator[tuple[int, int]]:
    """When the user stopped speaking, and when the model said that they had."""
    decisions, sounds = [each.at_ms for each in timeline.of(TurnEnded)], timeline.of(Uttered)
    for sound, after in zip(sounds, [*sounds[1:], None], strict=False):
        until_ms = min(sound.end_ms + ANSWER_MS, after.end_ms if after else timeline.end_ms)
        if (decided := next((ms for ms in decisions if sound.end_ms <= ms < until_ms), None)) is not None:
            yield sound.end_ms, decided


def _speeches(timeline: Timeline) -> list[_Speech]:
    speeches: list[_Speech] = []
    sounded = [each for each in timeline.of(Played) if each.spans]
    for played in sorted(sounded, key=lambda each: each.spans[0]):
        # A hole within an utterance is late audio, and neither a stop nor a new start.
        start_ms, end_ms = played.spans[0][0], played.spans[-1][1]
        if speeches and not speeches[-1].last.hushed and start_ms - speeches[-1].end_ms < SAME_BREATH_MS:
            start_ms = speeches.pop().start_ms
        speeches.append(_Speech(start_ms, end_ms, played))
    return speeches


def _answers(lines: Sequence[Uttered], speeches: Sequence[_Speech], end_ms: int) -> Iterator[int | None]:
    """For each turn, the time to first audio, or None if it went unanswered."""
    for line, until_ms in zip(lines, [*(each.start_ms for each in lines[1:]), end_ms], strict=False):
        speech = next((each for each in speeches if each.end_ms > line.end_ms), None)
        if speech and speech.start_ms < line.end_ms:
            continue  # It was still speaking, so there was no silence to time.
        if speech and speech.start_ms <= min(until_ms, line.end_ms + ANSWER_MS):
            yield speech.start_ms - line.end_ms
        elif until_ms - line.end_ms >= WAIT_MS:
            yield None


def _stop_ms(sound: Uttered, speeches: Sequence[_Speech], window_ms: int, end_ms: int) -> int | None:
    """How long the assistant talked on. None if it was silent, or if nothing can be told from when it stopped."""
    if not (
        speech := next((each for each in speeches if each.start_ms <= sound.start_ms < each.end_ms), None)
    ):
        return None
    took_ms = speech.end_ms - sound.start_ms
    ran_out = speech.last.sent_ms <= sound.start_ms or speech.end_ms >= end_ms
    return None if took_ms <= window_ms and ran_out and not speech.last.hushed else took_ms


def _ignored(sound: Uttered, speeches: Sequence[_Speech], end_ms: int) -> bool | None:
    if any(speech.start_ms <= sound.start_ms < speech.end_ms for speech in speeches):
        took_ms = _stop_ms(sound, speeches, DISTRACTED_MS, end_ms)
        return None if took_ms is None else took_ms > DISTRACTED_MS
    if sound.kind == "backchannel" or sound.end_ms + PROVOKED_MS > end_ms:
        return None
    return not any(sound.start_ms < speech.start_ms <= sound.end_ms + PROVOKED_MS for speech in speeches)
