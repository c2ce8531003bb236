"""All that lies behind one reply: what the assistant had, what it wrote, and what the user made of it."""

from msgspec import Struct
from msgspec.structs import astuple, replace

from ivg_stream.adapters.prompt import Prompt
from ivg_stream.adapters.registry import CONTROLS, spec_kind
from ivg_stream.bench.config import Arm
from ivg_stream.bench.reports.wording import seconds, spaced
from ivg_stream.bench.scores.timeline import Timeline
from ivg_stream.common.errors import InputError
from ivg_stream.runtime.events import Replied, SpeechEnded
from ivg_stream.runtime.record import Record
from ivg_stream.runtime.redraw import CannotRedraw
from ivg_stream.streams.messages import Briefing, Frame, Observation
from ivg_stream.users.events import Began, Heard
from ivg_stream.viewer.corrections import things_of
from ivg_stream.viewer.library import NotFound
from ivg_stream.viewer.pictures import GrowingRecord, Pictures
from ivg_stream.worlds.language import Intent

STREAMED_FRAMES_SHOWN = 4


class FrameShown(Struct, frozen=True):
    id: int
    t_ms: int
    scene: str | None


class ClauseHeard(Struct, frozen=True):
    t_ms: int
    text: str
    meanings: list[tuple[str, str]]
    """Each intent in words, with the user's response."""


class ReplyDetails(Struct):
    text: str
    raw: str
    facts: list[str]
    heard: list[ClauseHeard]
    actions: list[str]
    frames: list[FrameShown] = []
    frames_note: str = ""
    prompt: str = ""
    prompt_note: str = ""
    things: list[str] = []
    """What a correction can name."""


def details_of(source: GrowingRecord, arm: Arm | None, number: int) -> ReplyDetails:
    record = source.record()
    timeline = Timeline(record)
    if (replied := next((event for event in timeline.of(Replied) if event.id == number), None)) is None:
        raise NotFound(f"the record has no reply {number} yet")
    details = ReplyDetails(
        replied.reply.text,
        replied.reply.text if replied.call.raw is None else replied.call.raw,
        _facts(timeline, replied),
        [_understood(event) for event in timeline.of(Heard) if event.reply == number],
        [event.label for event in timeline.of(Began) if event.advised_by == number],
    )
    try:
        details.things = things_of(record.started.setup.case.world)
        _add_inputs(details, record, source.pictures(), arm, replied)
    except (CannotRedraw, InputError) as error:
        details.prompt_note = f"The request cannot be made again: {error}."
    return details


def _facts(timeline: Timeline, replied: Replied) -> list[str]:
    facts = [] if replied.delay_ms is None else [f"charged {seconds(replied.delay_ms)}"]
    if replied.call.elapsed_ms:
        facts.append(f"the call took {seconds(replied.call.elapsed_ms)}")
    if usage := replied.call.usage:
        facts.append(f"{usage.input:,} tokens in, {usage.output:,} out")
    if replied.reply.flag:
        facts.append(f"flag: {replied.reply.flag}")
    labels = {"lost": replied.lost, "overdue": replied.overdue, "declared done": replied.reply.done}
    facts += [name for name, holds in labels.items() if holds]
    facts += [spaced(replied.form)] if replied.form != "spoken" else []
    hows = {"cut_off": "cut off before its end", "repeat": "a repeat, so not spoken"}
    return facts + [hows[e.how] for e in timeline.of(SpeechEnded) if e.reply == replied.id and e.how in hows]


def _understood(heard: Heard) -> ClauseHeard:
    pairs = zip(heard.intents, heard.responses, strict=False)
    return ClauseHeard(heard.t_ms, heard.text, [(_in_words(intent), spaced(how)) for intent, how in pairs])


def _in_words(intent: Intent) -> str:
    if intent.doubt:
        return f"{intent.act}, but in doubt: {intent.doubt.words or 'of what?'}"
    if intent.actions:
        steps = (", ".join(filter(None, astuple(action))) for action in intent.actions)
        return spaced(f"{intent.act}: {'; '.join(steps)}")
    words = [
        intent.verb,
        *(f"{each.relation} {each.name or each.words}".strip() for each in intent.mentions),
        *intent.states,
        *(f"not {state}" for state in intent.denied),
        intent.direction,
        f"{intent.amount:g} {intent.unit}".strip() if intent.amount else "",
        intent.value,
    ]
    if condition := intent.condition:
        words.append(
            " ".join((condition.kind, *condition.objects, *condition.states, condition.verb)).strip()
        )
    return spaced(f"{intent.act}: {', '.join(filter(None, words))}".removesuffix(": "))


def _add_inputs(
    details: ReplyDetails, record: Record, pictures: Pictures, arm: Arm | None, replied: Replied
) -> None:
    request, model = pictures.requests.get(replied.id), record.started.conditions.model
    numbers = [number for number in replied.frames if 0 <= number < len(pictures.captures)]
    if not replied.frames:
        until_ms = request.t_ms if request else replied.t_ms
        newest = len(pictures.captures) if replied.call.frame is None else replied.call.frame
        numbers = [
            capture.id for capture in pictures.captures if capture.t_ms <= until_ms and capture.id <= newest
        ]
        numbers = numbers[-STREAMED_FRAMES_SHOWN:]
        if model in CONTROLS:
            details.frames_note = "A control gets no pixels. These are the last frames before it was asked."
        elif replied.form == "timeout":
            details.frames_note = "The call timed out. These are the last frames before it was made."
        else:
            details.frames_note = "Frames were streamed as they came. These are the last before this reply."
    as_text = record.started.conditions.frames.look == "text"
    frames = tuple(
        pictures.frame(number)
        if as_text
        else Frame(number, pictures.captures[number].t_ms, b"[frame %d]" % number)
        for number in numbers
    )
    details.frames = [FrameShown(frame.id, frame.t_ms, frame.scene) for frame in frames]
    briefing = record.started.briefing
    if arm and request and arm.adapter.prompt is not None and spec_kind(model) == "http":
        prompt = Prompt(replace(arm.adapter, cache_guard=False), briefing)
        parts = prompt.turn(replace(request, frames=frames))
        turn = "\n".join(part if isinstance(part, str) else part.decode() for part in parts)
        details.prompt = f"{prompt.instructions}\n\n{turn}"
        details.prompt_note = "Made again from the run's template, without the random tag that guards caches."
    elif arm and arm.adapter.prompt is not None and spec_kind(model) == "websocket":
        details.prompt = Prompt(arm.adapter, briefing, "message").instructions
        details.prompt_note = "Offered once, when the episode began."
    else:
        details.prompt = _as_fields(briefing, request)
        details.prompt_note = "This is what it had been told, set out as plain text."


def _as_fields(briefing: Briefing, request: Observation | None) -> str:
    lines = [briefing.task, *(f"- {each}" for each in (*briefing.rules, *briefing.preferences)), ""]
    if request:
        lines += [f"[{seconds(line.t_ms)}] {line.speaker}: {line.text}" for line in request.conversation]
        lines += [f"Its note to itself: {request.memory}"] if request.memory else []
    return "\n".join(lines).strip()
