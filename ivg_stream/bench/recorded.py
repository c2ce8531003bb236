"""What a run checks before it plays a recording."""

from collections.abc import Sequence

from ivg_stream.adapters.registry import CONTROLS
from ivg_stream.bench.config import Arm
from ivg_stream.bench.manifest import Rules
from ivg_stream.bench.plan import Plan
from ivg_stream.common.errors import InputError


def check_recordings(plan: Plan, arms: Sequence[Arm], rules: Rules) -> None:
    if not (recordings := plan.recorded()):
        return
    from ivg_stream.recordings.footage import check_video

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
        except InputError as error:
            raise InputError(f"case {name!r}: {error}") from None
