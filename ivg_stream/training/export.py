"""Writes a run's episodes as a chat-with-images data set, in the layout that `datasets` calls imagefolder."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from ivg_stream.adapters.frames import FrameWindow
from ivg_stream.adapters.prompt import TextOrImage
from ivg_stream.bench.scores.runs import score_run
from ivg_stream.bench.scores.timeline import Timeline
from ivg_stream.common.errors import InputError
from ivg_stream.runtime.camera import Camera, LazyFrame
from ivg_stream.runtime.events import Replied
from ivg_stream.runtime.record import Record, read_record
from ivg_stream.runtime.redraw import redrawn
from ivg_stream.streams.messages import Observation, Reply
from ivg_stream.training.chat import content, training_prompt

EXPORT_VERSION = 1


def export_run(run: Path, out: Path, silent_share: float, successes_only: bool) -> int:
    """Writes one example for each reply, and returns how many."""
    scored = score_run(run)
    arms = scored.manifest.arms
    if unfit := next((arm for arm in arms if arm.mode == "native" or arm.frames.look == "text"), None):
        raise InputError(f"arm {unfit.name!r} has no requests with pictures, so it cannot be exported")
    (train := out / "train").mkdir(parents=True)
    paths = (path for arm in scored.arms for path in scored.counted_records(arm))
    count = 0
    with (train / "metadata.jsonl").open("wb") as metadata:
        for number, record in enumerate(map(read_record, paths)):
            if successes_only and not (record.ended and record.ended.success):
                continue
            for observation, reply in turns_of(record, silent_share):
                example = _example(record, observation, reply, train, number)
                metadata.write(msgspec.json.encode(example) + b"\n")
                count += 1
    return count


def turns_of(record: Record, silent_share: float) -> Iterator[tuple[Observation, Reply]]:
    """Each well-formed reply, with the request and frames that it answered."""
    replies = {each.id: each for each in record.of(Replied) if each.form in ("spoken", "silent")}
    redraw, lines, dice = redrawn(record), Timeline(record).lines, record.started.setup.dice("export")
    camera = Camera(redraw.kind, record.started.conditions.frames)
    frames = {capture.id: LazyFrame(camera, capture) for capture in redraw.captures}
    window, captures = FrameWindow[int](camera.policy), deque(redraw.captures)
    for request in redraw.requests.values():
        while captures and captures[0].t_ms <= request.t_ms:
            capture = captures.popleft()
            window.add(capture.t_ms, capture.id)
        if (replied := replies.get(request.poll)) is None:
            continue
        reply = replied.reply
        if replied.aloud:
            # Its words came later, with the audio or from a transcript.
            if (line := lines.get(replied.id)) is None:
                continue
            reply = Reply(line.text, line.flag, line.done)
        if reply.text or reply.flag or reply.done or dice.unit(request.poll) < silent_share:
            # A control or a streaming model gets no frames in its request, so it is given the usual ones.
            sent = replied.frames or window.items()
            yield replace(request, frames=tuple(frames[id].frame() for id in sent if id in frames)), reply


def _example(
    record: Record, observation: Observation, reply: Reply, train: Path, episode: int
) -> dict[str, Any]:
    names = [f"{episode:06}/{frame.id:05}.jpg" for frame in observation.frames]
    for name, frame in zip(names, observation.frames, strict=True):
        (train / name).parent.mkdir(exist_ok=True)
        (train / name).write_bytes(frame.jpeg)
    prompt = training_prompt(observation.briefing)
    answer = msgspec.json.encode({"text": reply.text, "flag": reply.flag, "done": reply.done}).decode()
    said: dict[str, list[TextOrImage]] = {
        "system": [prompt.instructions],
        "user": prompt.turn(observation),
        "assistant": [answer],
    }
    messages = [
        {"role": role, "content": content(parts, lambda _: {"type": "image", "text": None})}
        for role, parts in said.items()
    ]
    setup = record.started.setup
    return {
        "file_names": names, "messages": messages, "arm": record.started.conditions.arm, "case": setup.case.id,
        "persona": setup.persona.name, "t_ms": observation.t_ms,
        "success": None if setup.case.recording else bool(record.ended and record.ended.success),
        "version": EXPORT_VERSION,
    }  # fmt: skip
