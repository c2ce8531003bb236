"""A run on recordings as predictions for the Qualcomm Interactive Cooking benchmark."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from ivg_stream.bench.reports.wording import counted
from ivg_stream.bench.scores.runs import ScoredRun
from ivg_stream.bench.scores.timeline import ReplyLine, Timeline
from ivg_stream.bench.store import safe_name
from ivg_stream.common.errors import InputError
from ivg_stream.recordings.claims import ClaimReader
from ivg_stream.runtime.record import Record, read_record
from ivg_stream.worlds.recorded import Recording

_LABEL = re.compile(r"\s*(instruction|feedback|success)\s*:\s*", re.IGNORECASE)
# The benchmark looks for these anywhere in a text, and a stray one would shift every later step.
_KEYWORD = re.compile(r"Instruct|Feedback|Success:")


class Prediction(Struct, frozen=True):
    video_id: str
    pred_texts: list[str]
    pred_timestamps: list[float]


def export_predictions(run: ScoredRun, out: Path) -> Iterator[str]:
    """One file for each arm, of each recording's first repeat. Gives lines that say what it did."""
    if not (recorded := run.manifest.plan.recorded()):
        raise InputError("this run has no recordings, and only they have predictions")
    if twice := [id for id, count in Counter(id for _, id in recorded).items() if count > 1]:
        raise InputError(f"two suites have the recording {twice[0]!r}: export a run of one")
    out.mkdir(parents=True, exist_ok=True)
    for scored in run.arms:
        predictions: dict[str, Prediction] = {}
        supplied = 0
        for key in sorted(scored.scores, key=lambda key: (key.repeat, key)):
            if (recording := recorded.get((key.suite, key.case))) and key.case not in predictions:
                predictions[key.case], given = _predict(
                    read_record(run.path / scored.records[key]), recording
                )
                supplied += given
        path = out / f"{safe_name(scored.arm.name)}.json"
        path.write_bytes(msgspec.json.format(msgspec.json.encode(list(predictions.values()))) + b"\n")
        yield f"Wrote {path}: {scored.arm.name} on {counted(len(predictions), 'recording')}."
        if supplied:
            yield f"  In {supplied} it gave no instruction, so the marks' own steps stand in, at their true times."
        if missing := len(recorded) - len(predictions):
            yield f"  Left out as void or unplayed: {missing}. The benchmark does not count that against it."


def _predict(record: Record, recording: Recording) -> tuple[Prediction, bool]:
    """With whether the instructions had to be supplied."""
    reader = ClaimReader(recording)
    lines = Timeline(record).lines.values()
    said = [(line.arrives_ms / 1000, *each) for line in lines if (each := _labelled(line, reader))]
    steps = [(step.start, "Instruction", step.text) for step in recording.steps if step.start is not None]
    if supplied := all(label != "Instruction" for _, label, _ in said):
        said = sorted([*steps, *said], key=lambda each: each[0])
    # A text before the first instruction would itself be taken for one.
    first = next((each for each in said if each[1] == "Instruction"), None)
    if first is None:
        said.insert(0, (0, "Instruction", record.started.briefing.task))
    elif first != said[0]:
        said.remove(first)
        said.insert(0, (said[0][0], *first[1:]))
    texts = [f"{label}: {_KEYWORD.sub(lambda word: word[0].lower(), text)}" for _, label, text in said]
    return Prediction(record.started.setup.case.id, texts, [at for at, _, _ in said]), supplied


def _labelled(line: ReplyLine, reader: ClaimReader) -> tuple[str, str] | None:
    if label := _LABEL.match(line.text):
        return label[1].capitalize(), line.text[label.end() :]
    if reader.claims(line.text, line.flag):
        return "Feedback", line.text or (line.flag or "").replace("_", " ")
    return None
