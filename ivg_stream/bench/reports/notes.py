"""What a reader must be told beside a run's scores, wherever they are shown."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from statistics import median

from ivg_stream.adapters.endings import is_token_limit
from ivg_stream.adapters.registry import CONTROLS, is_provider
from ivg_stream.bench.arms import latency_of
from ivg_stream.bench.manifest import Manifest
from ivg_stream.bench.scores.calls import reasons_for
from ivg_stream.bench.scores.metrics import case_of
from ivg_stream.bench.scores.runs import ScoredArm
from ivg_stream.latency.stages import Declared
from ivg_stream.runtime.events import SIMULATOR_VERSION

REASONS_SHOWN = 3
_LOOKS = {
    "text": "text mode: the model read the scene in words, and saw no pixels",
    "blurred": "its frames were blurred",
    "blank": "its frames were blank",
}
_FIGURE = re.compile(r"\d{1,9}")


def run_warnings(manifest: Manifest) -> tuple[str, ...]:
    warnings = [warning for start in manifest.starts for warning in start.warnings]
    if manifest.simulator != SIMULATOR_VERSION:
        warnings.append(
            f"made by simulator {manifest.simulator}: do not compare it with runs of {SIMULATOR_VERSION}. "
            "Its outcomes are as recorded; its other figures come from today's graders, and may have changed"
        )
    if all(manifest.of(arm).rules.no_mistakes for arm in manifest.arms):
        warnings.append("no mistakes were scheduled")
    warnings += _of_recordings(manifest)
    # Each start of a run can give the same warning with its own figure, of which the largest is kept.
    by_figure = sorted(warnings, key=lambda warning: [int(each) for each in _FIGURE.findall(warning)])
    worst = {_FIGURE.sub("", warning): warning for warning in by_figure}
    return tuple(warning for warning in dict.fromkeys(warnings) if warning in worst.values())


def _of_recordings(manifest: Manifest) -> Iterator[str]:
    if not (recordings := manifest.plan.recorded().values()):
        return
    rules = sorted({f"from its {each.cue} to its {each.deadline}" for each in recordings})
    yield (
        "in a recording the loop is open: nobody acts on advice, so there is no success or prevention. "
        f"A warning of a marked mistake is in time if it arrives {' or '.join(rules)}"
    )
    if not {"nag", "reciter"} & {arm.model for arm in manifest.arms}:
        yield "no arm shows what guessing earns on these recordings: add --model nag --model reciter"


def arm_notes(manifest: Manifest, scored: ScoredArm) -> Iterator[str]:
    manifest = manifest.of(scored.arm)
    scores, planned = scored.scores.values(), len(manifest.plan.episodes)
    calls = [score.calls for score in scores]
    if manifest.rules.voice and manifest.rules.voice.soundtrack:
        yield "the recordings' own sound was on the microphone, and can give the answer away"
    if scored.voids:
        yield _of_voids(manifest, scored)
    if degraded := [score.pacing.degraded for score in scores if score.pacing.degraded]:
        yield f"{len(degraded)} degraded ({_commonest(chain.from_iterable(degraded))})"
    if held := [score.pacing.held_ms for score in scores if score.pacing.held_ms]:
        yield (
            f"{len(held)} held back, for up to {max(held) / 1000:.1f} s, while the machine was near its limit, "
            "so fewer episodes may have run at once than --concurrency asks"
        )
    if unplayed := planned - len(scores) - len(scored.voids):
        yield f"{unplayed} of {planned} episodes have no result yet"
    if len(builds := {score.build for score in scores}) > 1:
        yield f"its episodes were played by {len(builds)} different builds"
    yield from _of_declared_delays(manifest, scored)
    if cut_short := scored.interrupted:
        more = f" and {len(cut_short) - 1} more" if len(cut_short) > 1 else ""
        yield f"unfinished, and left out: {cut_short[0]}{more}"
    if scored.arm.frames.look in _LOOKS:
        yield _LOOKS[scored.arm.frames.look]
    for name in ("timeouts", "overdue", "malformed", "cut_off", "refused"):
        if count := sum(score.replies.get(name, 0) for score in scores):
            what = "timed out" if name == "timeouts" else name.replace("_", " ")
            yield f"{_replies(count)} {what}{_why(reasons_for(name, calls))}"
    if retries := sum(each.retries for each in calls):
        lost_s = sum(each.retry_ms for each in calls) / 1000
        yield f"{retries} {'retry' if retries == 1 else 'retries'} lost {lost_s:.1f} s, which the delays leave out"
    if scored.arm.prices and scored.arm.model not in CONTROLS:
        uncounted = sum(each.uncounted for each in calls)
        if uncounted and (is_provider(scored.arm.model) or "assistant" not in scored.usage):
            yield f"{_replies(uncounted)} came with no token count, and the cost leaves that out"
    for role in ("user", "listener"):
        if count := sum(score.consulted.get(role, (0, 0))[0] for score in scores):
            yield f"the {role} model gave {count} unusable answers"
    frame_times = [score.pacing.frame_ms for score in scores if score.pacing.frame_ms]
    if frame_times and (frame_ms := median(frame_times)) > manifest.rules.timing.frame_ms:
        yield f"the model needs {frame_ms:.0f} ms a frame, and cannot keep up with the camera"


def _of_voids(manifest: Manifest, scored: ScoredArm) -> str:
    note = f"{len(scored.voids)} void ({_commonest(closed.reason for closed in scored.voids.values())})"
    won, recorded = sum(score.success for score in scored.scores.values()), manifest.plan.recorded()
    played = sum(case_of(key) not in recorded for key in (*scored.scores, *scored.voids))
    return f"{note}; with voids as failures, success is {won} of {played}" if played else note


def _of_declared_delays(manifest: Manifest, scored: ScoredArm) -> Iterator[str]:
    declared = sum(score.traffic.declared for score in scored.scores.values())
    replies = sum(len(score.delays_ms) for score in scored.scores.values())
    if latency_of(scored.arm, manifest.rules).has(Declared):
        if declared < replies:
            yield f"{replies - declared} of {replies} replies declared no delay, and `declared` charged them none"
    elif declared and scored.arm.latency == "measured":
        yield "it declares its delays, which are not charged: add `declared` to --latency"


def _replies(count: int) -> str:
    # No thousands separator, since a submission's notes must come out the same when it is verified.
    return f"{count} {'reply' if count == 1 else 'replies'}"


def _why(endings: Counter[str]) -> str:
    named = ", ".join(ending for ending, _ in endings.most_common(REASONS_SHOWN))
    if any(map(is_token_limit, endings)):
        named += ": raise --max-tokens, which thinking counts against"
    return f" ({named})" if named else ""


def _commonest(reasons: Iterable[str]) -> str:
    """Reasons that differ only in their figures are one reason."""
    alike = defaultdict(list)
    for reason in reasons:
        alike[re.sub(r"\d+(?= ms)", "", reason)].append(reason)
    groups = sorted(alike.values(), key=len, reverse=True)
    shown = [max(group, key=lambda reason: (len(reason), reason))[:200] for group in groups[:REASONS_SHOWN]]
    return "; ".join([*shown, "and other reasons"] if len(groups) > REASONS_SHOWN else shown)
