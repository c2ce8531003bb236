"""An arm's every metric as rows of words, for the terminal and the page alike."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import asdict, astuple

from ivg_stream.bench.reports import wording
from ivg_stream.bench.reports.shapes import ArmReport, Delays, Quality, Scores
from ivg_stream.bench.reports.wording import NOTHING, decimal, money, percent, seconds, spaced, with_count
from ivg_stream.bench.scores.intervals import Mean, Rate
from ivg_stream.bench.scores.verdicts import OUTCOMES

Row = tuple[str, ...]
_METRIC_HEAD = ("score", "95% interval", "count", "of")


class Grid(Struct, frozen=True):
    """A table of text, which a terminal or a page can show."""

    head: Row
    rows: list[Row]
    names: int = 1
    """How many columns are words. The rest are figures."""


def named_metrics(scores: Scores) -> dict[str, Rate | Mean]:
    """By their names in the JSON report."""
    found: dict[str, Rate | Mean] = {}
    for name in Scores.__struct_fields__:
        if isinstance(value := getattr(scores, name), Rate | Mean):
            found[name] = value
        elif name == "detection":
            found |= {f"detection_{part}": rate for part, rate in asdict(scores.detection).items()}
    return found


def splits(arm: ArmReport) -> dict[str, dict[str, Scores]]:
    return {
        "world": arm.by_world,
        "suite": arm.by_suite,
        "persona": arm.by_persona,
        "length": arm.by_length,
        "category": arm.by_category,
        "capability": arm.by_capability,
    }


def informative_splits(arm: ArmReport) -> dict[str, dict[str, Scores]]:
    """Those that say more than the arm's own scores, or than the split by world."""
    return {
        name: groups
        for name, groups in splits(arm).items()
        if len(groups) > 1 and not (name == "suite" and groups == arm.by_world)
    }


def arm_tables(arm: ArmReport) -> list[Grid]:
    metrics = named_metrics(arm) | {f"unusable {role} answers": rate for role, rate in arm.unusable.items()}
    if len(arm.by_world) > 1:
        metrics |= {f"{name}, mean of worlds": mean for name, mean in arm.world_mean.items()}
    grids = [
        Grid(("metric", *_METRIC_HEAD), list(_metric_rows(metrics))),
        *(_split(name, groups) for name, groups in informative_splits(arm).items()),
        _by_mistake(arm),
        _by_mark(arm),
        _counts("verdict", {wording.VERDICT_NAMES[name]: count for name, count in arm.verdicts.items()}),
        _lateness(arm),
        _counts("ending", arm.endings),
        _counts("first error", arm.first_errors),
        _counts("question", arm.questions),
        _counts("standing request", arm.alerts),
        _counts("reply", asdict(arm.replies)),
        _turn_taking(arm),
        _use(arm),
        parts_table(arm),
        *(_judge(judge, quality) for judge, quality in arm.judges.items()),
        _spending(arm),
    ]
    return [grid for grid in grids if grid.rows]


def _by_mistake(arm: ArmReport) -> Grid:
    rows: list[Row] = [
        (spaced(kind), with_count(each.prevention), *(str(each.verdicts[name]) for name in OUTCOMES[1:]))
        for kind, each in arm.by_mistake.items()
    ]
    return Grid(("mistake", "prevented", "late", "wrong", "missed", "refused"), rows)


def _by_mark(arm: ArmReport) -> Grid:
    rows: list[Row] = [(spaced(kind), *map(str, counts.values())) for kind, counts in arm.marks.items()]
    return Grid(("marked mistake", "warned in time", "late", "missed"), rows)


def _judge(judge: str, quality: Quality) -> Grid:
    missing = ("missing lines", "", "", str(quality.missing_lines), "")
    return Grid((f"judge {judge}", *_METRIC_HEAD), [*_metric_rows(quality.dimensions), missing])


def _spending(arm: ArmReport) -> Grid:
    rows: list[Row] = [
        (role, f"{each.input:,}", f"{each.cached:,}", f"{each.output:,}", money(each.cost))
        for role, each in arm.spending.items()
    ]
    return Grid(("tokens", "input", "of which cached", "output", "cost"), rows)


def voice_table(arms: Iterable[ArmReport]) -> Grid:
    rows: list[Row] = []
    for arm in arms:
        if voice := arm.voice:
            rates = map(with_count, (voice.response_rate, voice.yield_rate, voice.selectivity))
            rows.append((arm.id, _median(voice.first_audio_ms), *rates))
    return Grid(("arm", "first audio", "responds", "yields", "selectivity"), rows)


def _turn_taking(arm: ArmReport) -> Grid:
    figures = {}
    if voice := arm.voice:
        figures = {
            "time to first audio, median": _median(voice.first_audio_ms),
            "finding the end of a turn, median": _median(voice.end_of_turn_ms),
            "turns answered": with_count(voice.response_rate),
            "stops when interrupted": with_count(voice.yield_rate),
            "time to stop, median": _median(voice.yield_ms),
            "interruptions of the user, a turn": decimal(voice.interruptions_per_turn),
            **{f"{kind}s ignored": with_count(rate) for kind, rate in voice.ignored.items()},
        }
    return Grid(("taking turns", ""), [row for row in figures.items() if row[1] != NOTHING])


def _median(delays: Delays | None) -> str:
    return f"{delays.median:,.0f} ms" if delays else NOTHING


def _use(arm: ArmReport) -> Grid:
    figures = {
        "sent up the link": wording.bit_rate(arm.uplink_kbps),
        "wait for a link, median": wording.median_seconds(arm.queue_ms),
        "frames dropped": f"{arm.frames_dropped:,}" if arm.frames_dropped else NOTHING,
        "cost an hour": money(arm.cost_per_hour),
        "build": arm.build or NOTHING,
    }
    return Grid(("in use", ""), [row for row in figures.items() if row[1] != NOTHING])


def parts_table(arm: ArmReport) -> Grid:
    rows: list[Row] = []
    for name, part in arm.parts.items():
        delays = map(seconds, astuple(part.delay_ms) if part.delay_ms else (None, None))
        tokens, cost = f"{part.input + part.output:,}", money(part.cost_per_hour)
        rows.append((name, f"{part.calls:,}", percent(part.share), *delays, tokens, cost))
    return Grid(("part", "calls", "of replies", "median delay", "p90", "tokens", "cost an hour"), rows)


def _metric_rows(metrics: Mapping[str, Rate | Mean]) -> Iterator[Row]:
    for name, value in metrics.items():
        if isinstance(value, Rate) and value.of:
            yield (
                spaced(name),
                percent(value.rate),
                wording.percent_range(value.ci),
                str(value.count),
                str(value.of),
            )
        elif isinstance(value, Mean) and value.of:
            interval = "{:.2f}-{:.2f}".format(*value.ci) if value.ci else NOTHING
            yield spaced(name), decimal(value), interval, _figure(value.total, 1), _figure(value.of, 2)


def _figure(value: float, digits: int) -> str:
    return f"{round(value, digits):.12g}"


def summary_table(arms: Iterable[ArmReport]) -> Grid:
    rows: list[Row] = []
    for arm in arms:
        rates = map(wording.with_interval, (arm.success, arm.prevention))
        rows.append((*_arm_cells(arm), *rates, wording.median_seconds(arm.delay_ms)))
    return Grid(("arm", "scored", "void", "success", "prevented", "delay"), rows)


def recording_table(arms: Iterable[ArmReport]) -> Grid:
    rows: list[Row] = []
    for arm in arms:
        own, lead = arm.by_world.get("recording", arm), arm.lead_seconds.mean
        warned = wording.with_interval(arm.warned_in_time), seconds(None if lead is None else 1000 * lead)
        alarms = decimal(own.false_alarms_per_minute, 1), percent(own.detection.f1.rate)
        rows.append((*_arm_cells(arm), *warned, *alarms, wording.median_seconds(arm.delay_ms)))
    return Grid(("arm", "scored", "void", "warned in time", "lead", "false/min", "F1", "delay"), rows)


def _arm_cells(arm: ArmReport) -> Row:
    """A star sends the reader to the arm's notes."""
    star = "*" if arm.degraded or arm.look != "clear" else ""
    return arm.id + star, f"{arm.scored}/{arm.planned}", str(arm.void)


def _split(name: str, groups: Mapping[str, Scores]) -> Grid:
    guided = name in ("category", "capability")
    head = ("completion", "actions") if guided else ("in time", "prevented")
    rows: list[Row] = []
    warned = any(each.warned_in_time.of for each in groups.values())
    if warned and not any(each.success.of for each in groups.values()):
        rows = [(group, with_count(each.warned_in_time), str(each.void)) for group, each in groups.items()]
        return Grid((name, "warned in time", "void"), rows)
    for group, each in groups.items():
        if guided:
            rest = percent(each.completion.mean), decimal(each.relative_actions)
        else:
            rest = with_count(each.in_time), with_count(each.prevention)
        rows.append((group, with_count(each.success), *rest, str(each.void)))
    return Grid((name, "success", *head, "void"), rows)


def _counts(name: str, counts: Mapping[str, int]) -> Grid:
    return Grid((name, "count"), [(spaced(each), f"{count:,}") for each, count in counts.items() if count])


def _lateness(arm: ArmReport) -> Grid:
    rows: list[Row] = []
    if late := arm.lateness:
        rows = [
            (name, seconds(ms))
            for step, name in wording.STEP_NAMES.items()
            if (ms := getattr(late.mean_spent, step))
        ]
        rows += [("missed by (median)", seconds(late.missed_by_ms.median))] if late.missed_by_ms else []
    return Grid(("time in a late warning", "mean"), rows)
