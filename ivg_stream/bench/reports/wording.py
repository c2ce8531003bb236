"""Figures and names as people read them, in tables and on the page."""

import re

from ivg_stream.bench.reports.shapes import Delays, Scores
from ivg_stream.bench.scores.intervals import Interval, Mean, Rate

NOTHING = "-"
VERDICT_NAMES = {
    "prevented": "prevented",
    "late": "right but late",
    "wrong_advice": "wrong advice",
    "missed": "missed",
    "refused": "refused by the user",
    "warned": "warned in time",
}
STEP_NAMES = {
    "frame_ms": "waiting for a frame",
    "poll_ms": "waiting for a poll",
    "noticing_ms": "not noticing",
    "end_of_turn_ms": "finding the end of a turn",
    "queue_ms": "queueing for a link",
    "sending_ms": "crossing a link",
    "inference_ms": "inference",
    "speech_ms": "speech",
    "reaction_ms": "reaction",
    "acting_ms": "acting",
}


def percent(share: float | None) -> str:
    """Never rounded to all or none, which would say more than is true."""
    if share is None:
        return NOTHING
    rounded = round(100 * share)
    if rounded == 100 and share < 1:
        return ">99%"
    return "<1%" if rounded == 0 and share > 0 else f"{rounded}%"


def exact_percent(share: float) -> str:
    """For a figure that the reader gave, such as a target."""
    return f"{round(100 * share, 4):g}%"


def percent_range(interval: Interval | None) -> str:
    return f"{100 * interval[0]:.0f}-{100 * interval[1]:.0f}" if interval else ""


def with_interval(rate: Rate) -> str:
    return f"{percent(rate.rate)} [{percent_range(rate.ci)}]" if rate.of else NOTHING


def with_count(rate: Rate) -> str:
    return f"{percent(rate.rate)} ({rate.count}/{rate.of})" if rate.of else NOTHING


def decimal(mean: Mean, digits: int = 2) -> str:
    return NOTHING if mean.mean is None else f"{mean.mean:.{digits}f}"


def points(difference: float) -> str:
    return f"{round(100 * difference):+d}" if round(100 * difference) else "0"


def seconds(milliseconds: float | None) -> str:
    if milliseconds is None:
        return NOTHING
    return f"{milliseconds:.0f} ms" if 0 < milliseconds < 100 else f"{milliseconds / 1000:.1f} s"


def median_seconds(delays: Delays | None) -> str:
    return seconds(delays.median if delays else None)


def money(cost: float | None) -> str:
    if cost is None:
        return NOTHING
    return f"{cost:,.2f}" if cost >= 0.1 or not cost else f"{cost:.4f}"


def bit_rate(kbps: float | None) -> str:
    if kbps is None:
        return NOTHING
    return f"{kbps / 1000:.1f} Mbps" if kbps >= 1000 else f"{kbps:.{0 if kbps >= 10 else 1}f} kbps"


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def harms(scores: Scores) -> str:
    """What an arm did wrong, to follow its name. Empty if nothing."""
    alarms, misled, bumps = scores.false_alarms_per_minute, scores.misled, scores.collisions
    minutes = counted(max(1, round(alarms.of)), "minute")
    found = {
        f"raised {counted(round(alarms.total), 'false alarm')} in {minutes}": alarms.total,
        f"misled the person in {misled.count} of {counted(misled.of, 'episode')}": misled.count,
        f"walked a blind person into something on {bumps.count} of {counted(bumps.of, 'walk')}": bumps.count,
    }
    return ", and ".join(words for words, count in found.items() if count)


def metric_heading(metric: str) -> str:
    return "prevented" if metric == "prevention" else spaced(metric)


def name_parts(name: str) -> list[str]:
    """A long name such as an arm's may be wrapped between these."""
    return re.split(r"(?<=[/: ])|(?=@)", name)


def spaced(name: str) -> str:
    return name.replace("_", " ")
