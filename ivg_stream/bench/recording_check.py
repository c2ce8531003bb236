"""What is checked of a recording before it is played."""

from collections.abc import Iterator, Sequence

from ivg_stream.adapters.registry import CONTROLS
from ivg_stream.bench.config import Arm
from ivg_stream.bench.manifest import Rules
from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.plan import Plan
from ivg_stream.bench.scores.marks import score_marks
from ivg_stream.bench.scores.timeline import Timeline
from ivg_stream.common.errors import InputError
from ivg_stream.runtime.setup import Setup


def check_recordings(plan: Plan, arms: Sequence[Arm], rules: Rules) -> None:
    if not (recordings := plan.recorded()):
        if rules.voice and rules.voice.soundtrack:
            raise InputError("--soundtrack is for recordings, and this run has none")
        return
    from ivg_stream.recordings.footage import check_sound, check_video

    if rules.user or rules.listener:
        raise InputError("nobody hears advice in a recording: leave out --user and --listener")
    if rules.no_mistakes:
        raise InputError("a recording's mistakes cannot be taken out: leave out --no-mistakes")
    if any(arm.frames.look == "text" for arm in arms):
        raise InputError("a recording has no scene in words: leave out --look text")
    needs_pixels = any(arm.model not in CONTROLS or arm.clock == "real" for arm in arms)
    for (_, name), recording in recordings.items():
        try:
            if recording.video or needs_pixels:
                check_video(recording)
            if rules.voice and rules.voice.soundtrack:
                check_sound(recording)
        except InputError as error:
            raise InputError(f"case {name!r}: {error}") from None


def recording_faults(setup: Setup) -> Iterator[str]:
    """The video must decode from end to end, and the oracle must be able to warn of each mark in time."""
    from ivg_stream.recordings.footage import Footage

    recording = setup.case.recording
    assert recording
    if recording.video:
        footage = Footage(recording)
        for t_ms in range(0, round(1000 * recording.seconds), setup.timing.frame_ms):
            footage.picture(t_ms, 64, 64)
    for verdict in score_marks(Timeline(play_offline(setup, "oracle")), recording).verdicts:
        if verdict.outcome != "warned":
            yield f"marks[{verdict.mistake}] ({verdict.kind}) is too brief for the oracle at one poll a second"
