"""Joins marks and videos into a suite, and says what it did."""

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.common.errors import InputError
from ivg_stream.common.text import folded, listed, unknown
from ivg_stream.recordings.footage import inspect_video
from ivg_stream.recordings.importing.annotations import ANY_KIND, Annotations, Hints, VideoMarks
from ivg_stream.recordings.importing.formats import DATA_SETS, read_marks
from ivg_stream.recordings.importing.videos import bare_name, find_videos
from ivg_stream.recordings.windows import window_rule
from ivg_stream.worlds.cases import Case, Suite
from ivg_stream.worlds.recorded import MOST_KINDS, Mark, Recording

USUAL_TASK = "Do the task in front of you"


class Import(Struct, frozen=True):
    marks: Path
    out: Path
    video: Path | None = None
    hints: Hints = Hints()
    cue: str = "start"
    deadline: str = "end"
    task: str = ""
    cases: tuple[str, ...] = ()
    match: str = "*"
    track: int | None = None


def recording_suite(name: str, cases: list[Case]) -> Suite:
    # No persona acts in a recording, so more than one would play the same episode again.
    return Suite(tuple(cases), name, personas=("baseline",))


def import_suite(job: Import) -> tuple[Suite, list[str]]:
    """Returns the suite, and lines that tell what was read and what was skipped."""
    window_rule(job.cue, job.deadline)  # Refuses a bad rule before any file is read.
    found = read_marks(job.marks, job.hints)
    _keep_kinds(found, job.hints.only)
    flags = _flags(found)
    ids = _case_ids(found, job)
    paths = find_videos(list(ids), job.video, job.match, found) if job.video else dict.fromkeys(ids)
    cases = [_case(ids[name], found.videos[name], path, flags, job, found) for name, path in paths.items()]
    if not job.video:
        found.notes.append("there is no video, so only the controls can run")
    if any(case.task == USUAL_TASK and case.recording and not case.recording.steps for case in cases):
        found.notes.append("the assistant is not told what the person should do: say it with --task")
    return recording_suite(job.out.stem, cases), list(_summary(cases, job, found))


def _keep_kinds(found: Annotations, only: tuple[str, ...]) -> None:
    if not (wanted := set(only) - found.tiers):
        return
    kinds = {mark.kind for video in found.videos.values() for _, mark in video.marks}
    if missing := wanted - kinds:
        raise InputError(unknown("kind", min(missing), kinds))
    found.flags = {kind: meaning for kind, meaning in found.flags.items() if kind in wanted}
    for video in found.videos.values():
        kept = [each for each in video.marks if each[1].kind in wanted]
        found.skip("mark", "of a kind that --only leaves out", len(video.marks) - len(kept))
        video.marks = kept


def _flags(found: Annotations) -> dict[str, str]:
    """Every case gets every flag, sorted by name, so that the list tells nothing of any one video."""
    kinds = {*found.flags, *(mark.kind for video in found.videos.values() for _, mark in video.marks)}
    if len(kinds) > MOST_KINDS:
        raise InputError(f"the marks have {len(kinds):,} kinds, which is over the limit of {MOST_KINDS}")
    meanings = {ANY_KIND: "the person does something wrong"} | found.flags
    return {kind: meanings.get(kind, kind.replace("_", " ")) for kind in sorted(kinds or [ANY_KIND])}


def _case_ids(found: Annotations, job: Import) -> dict[str, str]:
    if not found.videos:
        raise InputError(f"{job.marks} has no marks")
    ids = {name: bare_name(name)[:100] or "video" for name in found.videos}
    if twice := [id for id, count in Counter(ids.values()).items() if count > 1]:
        raise InputError(f"{job.marks} names the video {twice[0]!r} in two ways, or two videos alike")
    if missing := set(job.cases) - set(ids.values()):
        raise InputError(unknown("recording", min(missing), ids.values()))
    if len(ids) == 1 and job.video and not job.video.is_dir() and not found.formats & DATA_SETS:
        [(name, id)] = ids.items()
        if name != job.marks.stem and folded(id) != folded(job.video.stem):
            found.notes.append(f"the marks name the video {id!r}, and are put with {job.video.name}")
        return {name: job.video.stem[:100]}
    return {name: id for name, id in ids.items() if not job.cases or id in job.cases}


def _case(
    id: str, marked: VideoMarks, path: Path | None, flags: dict[str, str], job: Import, found: Annotations
) -> Case:
    ends = [*(mark.end for _, mark in marked.marks), *(step.start or 0 for step in marked.steps)]
    task = job.task or marked.task or USUAL_TASK
    steps = marked.steps
    if not found.formats & DATA_SETS and all(step.start is not None for step in steps):
        steps = sorted(steps, key=lambda step: step.start or 0)
    recording = Recording(
        seconds=round(max([*ends, marked.seconds, 1]), 3), cue=job.cue, deadline=job.deadline, flags=flags,
        task=task if len(task) > 100 else "", rules=marked.rules, steps=tuple(steps),
    )  # fmt: skip
    if path:
        video = inspect_video(path, job.track)
        relative = os.path.relpath(path.parent.resolve() / path.name, job.out.parent.resolve())
        recording = replace(
            recording, video=Path(relative).as_posix(), sha256=video.sha256, track=video.track, size=video.size,
            seconds=video.seconds,
        )  # fmt: skip
        if video.tracks > 1 and job.track is None:
            found.notes.append(
                f"{path.name} has {video.tracks} video tracks, and --track {video.track} is used"
            )
    marks = sorted(
        _playable(marked, recording, job, found), key=lambda mark: (mark.start, mark.end, mark.kind)
    )
    return Case(id, "recording", task[:100], recording=replace(recording, marks=tuple(marks)))


def _playable(marked: VideoMarks, recording: Recording, job: Import, found: Annotations) -> Iterator[Mark]:
    """A data set's odd marks are skipped. In a person's own file, they are more likely a slip to put right."""
    window_of, own = window_rule(job.cue, job.deadline), not found.formats & DATA_SETS
    for place, mark in marked.marks:
        window = window_of(mark)
        where = f"{job.marks}: {place}: the mark from {mark.start:g} s to {mark.end:g} s"
        if own and recording.video and (mark.start >= recording.seconds or mark.end > 2 * recording.seconds):
            raise InputError(
                f"{where} lies beyond the video, which lasts {recording.seconds:g} s. If its times are "
                "milliseconds or frames, give --unit ms, or --unit frames with --frame-rate"
            )
        if own and window.deadline_ms <= window.cue_ms:
            raise InputError(
                f"{where} leaves no time to warn: give a later deadline, as in --deadline end+3s"
            )
        if window.deadline_ms <= window.cue_ms:
            found.skip("mark", "whose deadline is not after its cue")
        elif window.cue_ms >= 1000 * recording.seconds:
            found.skip("mark", "whose cue is after the video's end")
        else:
            yield mark


def _summary(cases: list[Case], job: Import, found: Annotations) -> Iterator[str]:
    recordings = [case.recording for case in cases if case.recording]
    kinds = Counter(mark.kind for each in recordings for mark in each.marks)
    counts = (
        _counted(len(recordings), "recording"),
        _counted(kinds.total(), "marked mistake"),
        _counted(sum(len(each.steps) for each in recordings), "briefed step"),
    )
    yield f"Read {job.marks} as {listed(sorted(found.formats))}: {listed(counts)}."
    if kinds:
        yield "Kinds: " + ", ".join(f"{kind} {count:,}" for kind, count in kinds.most_common()) + "."
    for (what, why), count in (+found.skipped).items():
        yield f"Skipped {_counted(count, what)} {why}."
    yield from (f"Note: {note}." for note in list(dict.fromkeys(found.notes))[:20])
    yield f"A warning is in time from a mark's {job.cue} to its {job.deadline} (--cue, --deadline)."


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
