"""Writes a run's episodes as a chat-with-images data set, in the layout that `datasets` calls imagefolder."""

from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from ivg_stream.adapters.prompt import TextOrImage
from ivg_stream.bench.config import Arm
from ivg_stream.bench.scores.runs import score_run
from ivg_stream.bench.store import RunFolder
from ivg_stream.common.errors import InputError
from ivg_stream.runtime.camera import Camera, RecentFrames
from ivg_stream.runtime.events import Replied
from ivg_stream.runtime.record import Record, read_record
from ivg_stream.runtime.redraw import redrawn
from ivg_stream.streams.messages import Observation, Reply
from ivg_stream.training.chat import training_prompt

EXPORT_VERSION = 1


def export_run(run: Path, out: Path, silent_share: float, successes_only: bool) -> int:
    """One example for each reply. Gives their number."""
    folder = RunFolder(run)
    arms = folder.read_manifest().arms
    if unfit := next((arm for arm in arms if arm.mode == "native" or arm.frames.look == "text"), None):
        raise InputError(f"arm {unfit.name!r} has no requests with pictures, so it cannot be exported")
    (train := out / "train").mkdir(parents=True)
    count = 0
    with (train / "metadata.jsonl").open("wb") as metadata:
        for number, record in enumerate(_scored_records(folder, arms)):
            if successes_only and not (record.ended and record.ended.success):
                continue
            for observation, reply in _turns(record, silent_share):
                example = _example(record, observation, reply, train, number)
                metadata.write(msgspec.json.encode(example) + b"\n")
                count += 1
    return count


def _scored_records(folder: RunFolder, arms: Iterable[Arm]) -> Iterator[Record]:
    run = score_run(folder.path)
    for scored in run.arms:
        if scored.arm in arms:
            yield from map(read_record, run.counted_records(scored))


def _turns(record: Record, silent_share: float) -> Iterator[tuple[Observation, Reply]]:
    replies = {each.id: each.reply for each in record.of(Replied) if each.form in ("spoken", "silent")}
    redraw = redrawn(record)
    roll, captures = (
        RecentFrames(Camera(redraw.kind, record.started.conditions.frames)),
        deque(redraw.captures),
    )
    dice = record.started.setup.dice("export")
    for request in redraw.requests.values():
        while captures and captures[0].t_ms <= request.t_ms:
            roll.add(captures.popleft())
        if (reply := replies.get(request.poll)) is None:
            continue
        if reply != Reply() or dice.unit(request.poll) < silent_share:
            yield replace(request, frames=roll.frames()), reply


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
        {
            "role": role,
            "content": [
                {"type": "text", "text": part} if isinstance(part, str) else {"type": "image", "text": None}
                for part in parts
            ],
        }
        for role, parts in said.items()
    ]
    setup = record.started.setup
    return {
        "file_names": names, "messages": messages, "arm": record.started.conditions.arm, "case": setup.case.id,
        "persona": setup.persona.name, "t_ms": observation.t_ms,
        "success": None if setup.case.recording else bool(record.ended and record.ended.success),
        "version": EXPORT_VERSION,
    }  # fmt: skip
