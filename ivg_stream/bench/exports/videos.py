"""Simulated episodes as plain videos with their mistakes marked, and a suite that plays them."""

import csv
from collections.abc import Iterator
from pathlib import Path

from ivg_stream.bench.reports.wording import counted
from ivg_stream.bench.scores.runs import ScoredRun
from ivg_stream.bench.store import safe_name
from ivg_stream.bench.suites import write_suite
from ivg_stream.common.errors import InputError
from ivg_stream.recordings.footage import inspect_video
from ivg_stream.recordings.importing.suite import recording_suite
from ivg_stream.runtime.record import Record, read_record
from ivg_stream.runtime.redraw import Redraw
from ivg_stream.streams.video import write_video
from ivg_stream.users.events import Cued, Settled
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.recorded import Mark, Recording


def export_videos(run: ScoredRun, out: Path) -> Iterator[str]:
    """Gives lines that say what it did."""
    episodes = [(arm, key) for arm in run.arms for key, score in arm.scores.items() if not score.marks]
    if not episodes:
        raise InputError("this run has no scored episode of a simulated world")
    cases = []
    for arm, key in episodes:
        path = out / f"{safe_name(key.case, key.persona, key.repeat, arm.arm.name, key.suite)}.mp4"
        cases.append(_write_as_recording(read_record(run.path / arm.records[key]), path))
        yield f"Wrote {path}"
    write_suite(recording_suite(out.resolve().name, cases), out / "suite.yaml")
    with (out / "marks.csv").open("w", encoding="utf-8", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(("video", "start", "end", "kind"))
        for each in filter(None, (case.recording for case in cases)):
            rows = [(each.video, mark.start, mark.end, mark.kind) for mark in each.marks]
            sheet.writerows(rows or [(each.video, "", "", "")])
    yield f"Wrote marks.csv, and a suite of {counted(len(cases), 'recording')}: {out / 'suite.yaml'}"


def _write_as_recording(record: Record, path: Path) -> Case:
    redraw, briefing = Redraw(record), record.started.briefing
    pictures = (redraw.world.view().draw(*redraw.kind.frame_size) for _ in redraw)
    write_video(path, pictures, record.started.setup.timing.tick_ms)
    video = inspect_video(path)
    settled_ms = {event.mistake: event.t_ms for event in record.of(Settled)}
    marks = [
        Mark(cue.kind, cue.t_ms / 1000, settled_ms.get(cue.mistake, redraw.t_ms) / 1000)
        for cue in record.of(Cued)
    ]
    recording = Recording(
        video=path.name, sha256=video.sha256, size=video.size, seconds=video.seconds, cue="start", deadline="end",
        task=briefing.task, rules=briefing.rules, preferences=briefing.preferences,
        flags={mark.kind: mark.kind for mark in marks} | briefing.flags,
        marks=tuple(mark for mark in marks if mark.start < mark.end),
    )  # fmt: skip
    return Case(path.stem, "recording", record.started.setup.case.task, recording=recording)
