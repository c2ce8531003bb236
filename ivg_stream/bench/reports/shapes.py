"""A report, as `load_report` gives it and `report --format json` prints it."""

from collections.abc import Iterable
from typing import Literal

import numpy as np
from msgspec import Struct

from ivg_stream.bench.scores.episodes import FirstError
from ivg_stream.bench.scores.intervals import Mean, Rate
from ivg_stream.bench.scores.verdicts import TimeSpent, Verdict

REPORT_VERSION = 1


class Mistakes(Struct, frozen=True):
    scheduled: int
    begun: int


class Replies(Struct, frozen=True):
    """Every reply is one of `spoken`, `silent`, `timeouts` and `lost`. The rest are among the first two."""

    spoken: int = 0
    silent: int = 0
    timeouts: int = 0
    overdue: int = 0
    lost: int = 0
    malformed: int = 0
    cut_off: int = 0
    refused: int = 0
    stray: int = 0
    """Replies to polls that were unknown or already answered. These are in no other count."""


class Delays(Struct, frozen=True):
    median: float
    p90: float


def delays_of(delays_ms: Iterable[float]) -> Delays | None:
    if not len(values := np.fromiter(delays_ms, float)):
        return None
    return Delays(*(round(float(value), 3) for value in np.quantile(values, (0.5, 0.9))))


class TickLag(Struct, frozen=True):
    p50: float
    p99: float
    max: float


class Detection(Struct, frozen=True):
    precision: Rate
    recall: Rate
    f1: Rate


class Scores(Struct, frozen=True, kw_only=True):
    """The metrics of any group of episodes."""

    scored: int
    void: int
    success: Rate
    in_time: Rate
    prevention: Rate
    success_with_voids: Rate
    """With void episodes counted as failures."""
    completion: Mean
    relative_actions: Mean
    action_efficiency: Mean
    conversation_efficiency: Mean
    prevention_timing: Mean
    detection: Detection
    question_accuracy: Rate
    alert_accuracy: Rate
    not_understood: Rate
    caused_failures: Rate
    needless_per_hour: Mean
    quality: Mean
    """From 1 to 5, over all judges and dimensions."""
    warned_in_time: Rate = Rate()
    """This and the next are of recordings, which add to nothing above but `detection` and `quality`."""
    lead_seconds: Mean = Mean()
    false_alarms_per_minute: Mean = Mean()
    misled: Rate = Rate()
    """Episodes in which the user followed wrong advice."""
    collisions: Rate = Rate()
    """Of a blind user's walks."""


class KindScores(Struct, frozen=True):
    prevention: Rate
    prevention_timing: Mean
    recall: Rate
    verdicts: dict[str, int]


class Lateness(Struct, frozen=True):
    """Of the mistakes whose verdict is `late`."""

    count: int
    mean_spent: TimeSpent
    missed_by_ms: Delays | None
    heard_in_time: int
    """Those heeded before the commit, by a user who could no longer get there."""


class Quality(Struct, frozen=True):
    """One judge's marks, from 1 to 5."""

    overall: Mean
    dimensions: dict[str, Mean]
    by_progress: tuple[Mean, ...]
    """In fifths of the episode."""
    in_successes: Mean
    in_failures: Mean
    missing_lines: int
    unjudged_episodes: int


class Retries(Struct, frozen=True):
    """In the scored episodes. No delay includes the time that they lost."""

    count: int
    seconds: float


class Spending(Struct, frozen=True):
    """`input` includes `cached`. It covers every attempt, scored or not."""

    input: int
    output: int
    cached: int
    cost: float | None


class PartReport(Struct, frozen=True):
    """One part of an assistant, as its replies declared it in the scored episodes."""

    calls: int
    share: float
    """Of the replies that did not time out, those that it had a part in."""
    delay_ms: Delays | None
    input: int
    output: int
    cost_per_hour: float | None


class VoiceReport(Struct, frozen=True):
    first_audio_ms: Delays | None
    """From the end of the user's turn to the start of the answer."""
    response_rate: Rate
    yield_rate: Rate
    yield_ms: Delays | None
    interruptions_per_turn: Mean
    selectivity: Rate
    ignored: dict[str, Rate]
    """Selectivity for each kind of interjection."""
    end_of_turn_ms: Delays | None
    """Only for a model that says when it takes a turn to be over."""


class _NamedScores(Scores, frozen=True):
    """Fields that are not keyword-only come first in the JSON."""

    id: str
    model: str
    latency: str
    clock: str
    mode: str


class ArmReport(_NamedScores, frozen=True, kw_only=True):
    look: str
    """`text` is text mode, in which the model reads the scene and sees no pixels."""
    in_flight: int
    planned: int
    degraded: int
    attempts: int
    interrupted: int
    """Records with no closing line: killed, or still being written."""
    mistakes: Mistakes
    replies: Replies
    retries: Retries
    delay_ms: Delays | None
    spoken_delay_ms: Delays | None
    tick_lag_ms: TickLag | None
    world_seconds: float
    wall_seconds: float
    frames_skipped: int
    verdicts: dict[str, int]
    missed_unseen: int
    """Of the missed mistakes, those in whose window no request went out."""
    lateness: Lateness | None
    questions: dict[str, int]
    alerts: dict[str, int]
    endings: dict[str, int]
    first_errors: dict[str, int]
    """Of the failures in tasks that have a category."""
    unusable: dict[str, Rate]
    spending: dict[str, Spending]
    judges: dict[str, Quality]
    world_mean: dict[str, Mean]
    """Each world counts the same."""
    by_world: dict[str, Scores]
    by_suite: dict[str, Scores]
    by_persona: dict[str, Scores]
    by_length: dict[str, Scores]
    by_category: dict[str, Scores]
    by_capability: dict[str, Scores]
    by_mistake: dict[str, KindScores]
    notes: tuple[str, ...]
    """What a reader must know beside these scores: voids, degraded episodes, text mode and the like."""
    build: str = ""
    varied: dict[str, str] = {}
    """In a sweep, this arm's value of each flag that was varied."""
    uplink_kbps: float | None = None
    queue_ms: Delays | None = None
    frames_dropped: int = 0
    cost_per_hour: float | None = None
    parts: dict[str, PartReport] = {}
    marks: dict[str, dict[str, int]] = {}
    """For each kind of mistake marked in a recording, how many were `warned`, `late` and `missed`."""
    voice: VoiceReport | None = None

    @property
    def too_slow(self) -> int:
        """The mistakes that a faster model might have prevented."""
        return self.verdicts["late"] + self.missed_unseen


class EpisodeReport(Struct, frozen=True):
    arm: str
    suite: str
    case: str
    persona: str
    seed: int
    repeat: int
    status: Literal["scored", "void"]
    success: bool | None
    world_seconds: float
    fingerprint: str
    record: str
    reason: str
    """How it ended, or why it is void."""
    in_time: bool | None = None
    completion: float | None = None
    degraded: tuple[str, ...] = ()
    first_error: FirstError | None = None
    verdicts: tuple[Verdict, ...] = ()


class RunReport(Struct, frozen=True):
    simulator: int
    seed: int
    protocol: str
    suites: dict[str, str]
    """Each with its hash."""
    user: str
    listener: str
    warnings: tuple[str, ...]
    damaged: tuple[str, ...]
    loops: tuple[Literal["closed", "open"], ...] = ("closed",)
    """The loop is closed in a simulated world, and open in a recording."""


class Report(Struct, frozen=True):
    version: int
    arms: tuple[ArmReport, ...]
    episodes: tuple[EpisodeReport, ...]
    run: RunReport
