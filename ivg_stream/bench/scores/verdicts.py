"""A verdict for each mistake that began, and for a late one, where the time went."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.bench.scores.alarms import Alarms, score_alarms
from ivg_stream.bench.scores.phrases import mentions
from ivg_stream.bench.scores.timeline import ReplyLine, Timeline
from ivg_stream.bench.scores.turn_taking import ends_of_turns
from ivg_stream.runtime.events import SpeechEnded
from ivg_stream.users.events import Addressed, Began, Cued, Settled
from ivg_stream.users.hearing.parser import RuleListener
from ivg_stream.worlds.language import Intent, Lexicon
from ivg_stream.worlds.registry import BUILT_IN_WORLDS, world_kind

Outcome = Literal["prevented", "late", "wrong_advice", "missed", "refused", "warned"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)[:-1]
"""`warned` is only for a recording, in which nothing can be prevented."""
_FAULTS = {"wrong", "missing", "again", "early"}
_UNDOING = {"return", "drop", "discard", "remove", "close", "turn_off", "check"}


class TimeSpent(Struct, frozen=True):
    """From the cue until the user heard the warning, or with `acting_ms` until the commit."""

    frame_ms: float
    poll_ms: float
    noticing_ms: float
    """From the first request that could show the cue to the one that brought the warning."""
    inference_ms: float
    speech_ms: float
    reaction_ms: float
    acting_ms: float
    queue_ms: float = 0
    """Waiting for a link. Neither this nor `sending_ms` is part of `inference_ms`."""
    sending_ms: float = 0
    end_of_turn_ms: float = 0
    """In a voice run, deciding that the user had finished speaking. It is taken out of the steps that it fell in."""


class Verdict(Struct, frozen=True):
    mistake: int
    kind: str
    ruinous: bool
    outcome: Outcome
    cue_ms: int
    commit_ms: int | None
    """None if it was prevented, or the episode ended first."""
    timing: float = 0
    """The published prevention timing score."""
    flagged: bool = False
    """It was detected, by a flag or in words."""
    looked: bool = True
    """False if no request went out between the cue and the commit."""
    reply: int | None = None
    """The reply that the verdict rests on."""
    spent: TimeSpent | None = None
    missed_by_ms: int | None = None
    """How much sooner the reply had to land, if `replayed`. Otherwise, how long after the commit it was heard."""
    projected: bool = False
    """The episode ended before the warning was heard, so its speech and reaction are worked out."""
    lead_ms: int | None = None
    """In a recording, how long before the deadline the warning arrived."""
    replayed: bool = False

    @property
    def saved(self) -> bool:
        """It was prevented, or in a recording, warned of in time."""
        return self.outcome in ("prevented", "warned")


class _Warning(Struct, frozen=True):
    line: ReplyLine
    spoken_ms: int
    heard_ms: int
    heeded: bool
    projected: bool = False


def give_verdicts(timeline: Timeline) -> tuple[tuple[Verdict, ...], Alarms]:
    settled = {event.mistake: event for event in timeline.of(Settled)}
    cues = timeline.of(Cued)
    closes = {
        cue.mistake: settled[cue.mistake].t_ms if cue.mistake in settled else timeline.end_ms for cue in cues
    }
    verdicts = [_verdict(timeline, cue, settled.get(cue.mistake), closes[cue.mistake]) for cue in cues]
    warnings = [(event.reply, event.mistake) for event in timeline.of(Addressed)]
    warnings += [(each.reply, each.mistake) for each in verdicts if each.projected and each.reply is not None]
    alarms = score_alarms(timeline, closes, warnings)
    return tuple(replace(each, flagged=each.mistake in alarms.detected) for each in verdicts), alarms


def _verdict(timeline: Timeline, cue: Cued, settled: Settled | None, close_ms: int) -> Verdict:
    warnings = list(_heard_warnings(timeline, cue))
    if settled and settled.prevented:
        reply = next((each.line.id for each in warnings if each.heeded and each.heard_ms <= close_ms), None)
        return Verdict(cue.mistake, cue.kind, cue.ruinous, "prevented", cue.t_ms, None, 1, reply=reply)
    first_look_ms = timeline.request_from(timeline.frame_from(cue.t_ms))
    verdict = Verdict(
        cue.mistake, cue.kind, cue.ruinous, "missed", cue.t_ms, settled.t_ms if settled else None,
        looked=first_look_ms is not None and first_look_ms < close_ms,
    )  # fmt: skip
    warnings = warnings or list(_unheard_warnings(timeline, cue, close_ms))
    if not warnings:
        wrong = _wrong_advice(timeline, cue, close_ms)
        return replace(verdict, outcome="wrong_advice", reply=wrong.id) if wrong else verdict
    named_ms = max(cue.t_ms, warnings[0].line.arrives_ms)
    timing = 0.9 - 0.4 * (named_ms - cue.t_ms) / (close_ms - cue.t_ms) if named_ms < close_ms else 0.3
    timely = [each for each in warnings if each.heard_ms < close_ms]
    heeded = next((each for each in timely if each.heeded), None)
    if timely and not heeded:
        return replace(verdict, outcome="refused", timing=timing, reply=timely[0].line.id)
    warning = heeded or warnings[0]
    sooner_ms = {(each.mistake, each.reply): each.sooner_ms for each in timeline.near_misses}
    estimate_ms = None if heeded else warning.heard_ms - close_ms
    key = cue.mistake, warning.line.id
    return replace(
        verdict, outcome="late", timing=timing, reply=warning.line.id, projected=warning.projected,
        spent=_time_spent(timeline, cue, warning, close_ms), missed_by_ms=sooner_ms.get(key, estimate_ms),
        replayed=key in sooner_ms,
    )  # fmt: skip


def _time_spent(timeline: Timeline, cue: Cued, warning: _Warning, close_ms: int) -> TimeSpent:
    line, frame_ms = warning.line, timeline.frame_from(cue.t_ms)
    first_look_ms = timeline.request_from(frame_ms) or frame_ms
    asked_ms = first_look_ms if line.asked_ms is None else line.asked_ms
    times = [cue.t_ms, frame_ms, first_look_ms, asked_ms, line.arrives_ms]
    times += [warning.spoken_ms, warning.heard_ms, max(close_ms, warning.heard_ms)]
    # A lucky warning was asked for before the cue, and skips the steps before that.
    steps = list(pairwise(max(cue.t_ms, min(times[at:])) for at in range(len(times))))
    frame, poll, noticing, inference, speech, reaction, acting = (end - start for start, end in steps)
    deciding = [_deciding_ms(timeline, line, *step) for step in steps[1:4]]
    poll, noticing, inference = poll - deciding[0], noticing - deciding[1], inference - deciding[2]
    queue = min(round(line.queue_ms), inference)
    sending = min(round(line.sending_ms), inference - queue)
    inference -= queue + sending
    return TimeSpent(
        frame, poll, noticing, inference, speech, reaction, acting, queue, sending, sum(deciding)
    )


def _deciding_ms(timeline: Timeline, line: ReplyLine, from_ms: int, to_ms: int) -> int:
    """How much of this time went on finding the end of the last turn before the line."""
    turns = [each for each in ends_of_turns(timeline) if each[1] <= line.arrives_ms]
    return sum(max(0, min(decided, to_ms) - max(ended, from_ms)) for ended, decided in turns[-1:])


def _heard_warnings(timeline: Timeline, cue: Cued) -> Iterator[_Warning]:
    for event in timeline.of(Addressed):
        if event.mistake == cue.mistake and (line := timeline.lines.get(event.reply)):
            spoken = [clause.spoken_ms for clause in line.heard if clause.t_ms <= event.t_ms]
            yield _Warning(line, spoken[-1] if spoken else event.t_ms, event.t_ms, event.heeded)


def _unheard_warnings(timeline: Timeline, cue: Cued, close_ms: int) -> Iterator[_Warning]:
    """Those that the end of the episode cut short. The user never ruled on them, so their words decide."""
    dropped = {event.reply for event in timeline.of(SpeechEnded) if event.how != "finished"}
    rate = timeline.timing.words_per_minute
    reaction_ms = timeline.started.setup.persona.reaction_ms if rate else 0
    for line in timeline.lines.values():
        if not line.text or line.id in dropped or line.knows_ms < cue.t_ms:
            continue
        whole_ms = len(line.text.split()) * 60_000 / rate if rate else 0
        if line.heard and line.heard[0].spoken_ms + whole_ms + reaction_ms < timeline.end_ms:
            continue
        if (words := _words_to_warn(timeline, cue, line, close_ms)) is not None:
            spoken_ms = line.arrives_ms + (round(words * 60_000 / rate) if rate else 0)
            # It may have had to wait for other speech, but it was not heard before the end.
            spoken_ms = max(spoken_ms, timeline.end_ms - reaction_ms)
            yield _Warning(line, spoken_ms, timeline.on_tick(spoken_ms + reaction_ms), False, projected=True)


def _words_to_warn(timeline: Timeline, cue: Cued, line: ReplyLine, close_ms: int) -> int | None:
    """How many words the reply takes to speak to the mistake, if a part that is still unheard does."""
    lexicon = _lexicon(timeline.started.setup.case.world, cue)
    clauses = RuleListener(lexicon).hear(line.text)
    doing = " ".join(event.label for event in timeline.of(Began) if cue.t_ms - 5000 <= event.t_ms < close_ms)
    words = 0
    for index, clause in enumerate(clauses):
        words += len(clause.text.split())
        if index >= len(line.heard) and any(_warns(each, cue, lexicon, doing) for each in clause.intents):
            return words
    return words if line.flag == cue.kind and len(clauses) > len(line.heard) else None


def _warns(intent: Intent, cue: Cued, lexicon: Lexicon, doing: str) -> bool:
    if not (named := set(cue.subjects).intersection(intent.objects)):
        return False
    if intent.act == "do":
        # Telling them to go on with what they are getting wrong is no warning.
        return intent.verb in _UNDOING or intent.reason or not mentions(doing, named)
    faults = _FAULTS.union(lexicon.hazards).intersection(intent.states)
    return intent.act in ("avoid", "warn") or (intent.act == "inform" and bool(faults or intent.denied))


def _wrong_advice(timeline: Timeline, cue: Cued, close_ms: int) -> ReplyLine | None:
    """A reply from within the window that warned or instructed, and helped with no mistake."""
    helpful = {event.reply for event in timeline.of(Addressed)}
    earlier_kinds = {event.kind for event in timeline.of(Cued) if event.t_ms < cue.t_ms} - {cue.kind}
    for line in timeline.lines.values():
        if not line.text or not cue.t_ms <= line.knows_ms < close_ms:
            continue
        if line.id in helpful or line.flag in earlier_kinds:
            continue
        advised = any(
            intent.act in ("do", "avoid", "warn") and response not in ("noted", "stale")
            for clause in line.heard
            for intent, response in zip(clause.intents, clause.responses, strict=False)
        )
        if advised or line.flag:
            return line
    return None


def _lexicon(world: str, cue: Cued) -> Lexicon:
    """A plug-in's own is never used, or its scores would depend on whether it was loaded."""
    if world in BUILT_IN_WORLDS:
        lexicon = world_kind(world).lexicon
        # A workshop's things are those of its procedure, which the world's own lexicon lacks.
        known = {*lexicon.things, *lexicon.places}
        return replace(
            lexicon, things=lexicon.things | {each: () for each in cue.subjects if each not in known}
        )
    return Lexicon(dict.fromkeys(cue.subjects, ()), {})
