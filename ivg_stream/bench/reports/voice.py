"""Sums up how an arm took turns in a voice run."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from ivg_stream.bench.reports.shapes import Delays, VoiceReport, delays_of
from ivg_stream.bench.scores.episodes import EpisodeScore
from ivg_stream.bench.scores.intervals import Sample, Scale
from ivg_stream.bench.scores.metrics import case_of
from ivg_stream.bench.scores.turn_taking import IGNORABLE, TurnTaking


def voice_report(scores: Sequence[EpisodeScore]) -> VoiceReport:
    talks = [(case_of(score.key), score.turn_taking) for score in scores if score.turn_taking]

    def sample(share: Callable[[TurnTaking], tuple[int, int]], scale: Scale = (0, 1)) -> Sample:
        return Sample(((case, *share(talk)) for case, talk in talks), scale)

    def delays(times: Callable[[TurnTaking], Iterable[int]]) -> Delays | None:
        return delays_of(chain.from_iterable(times(talk) for _, talk in talks))

    def ignoring(kinds: Sequence[str]) -> Sample:
        return Sample((case, *talk.ignored[kind]) for case, talk in talks for kind in kinds)

    return VoiceReport(
        first_audio_ms=delays(lambda talk: talk.first_audio_ms),
        response_rate=sample(lambda talk: (len(talk.first_audio_ms), talk.turns)).rate(),
        yield_rate=sample(lambda talk: (len(talk.yield_ms), talk.barge_ins)).rate(),
        yield_ms=delays(lambda talk: talk.yield_ms),
        interruptions_per_turn=sample(lambda talk: (talk.interruptions, talk.lines), None).mean(),
        selectivity=ignoring(IGNORABLE).rate(),
        ignored={kind: ignoring([kind]).rate() for kind in IGNORABLE},
        end_of_turn_ms=delays(lambda talk: talk.end_of_turn_ms),
    )
