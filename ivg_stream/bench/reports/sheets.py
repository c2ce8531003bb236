"""A report as flat rows, and as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

from msgspec.structs import asdict

from ivg_stream.bench.reports.replies import REPLY_COLUMNS, reply_rows
from ivg_stream.bench.reports.shapes import ArmReport, EpisodeReport, Report
from ivg_stream.bench.reports.tables import named_metrics, splits
from ivg_stream.bench.scores.intervals import Mean, Rate
from ivg_stream.bench.scores.verdicts import TimeSpent, Verdict
from ivg_stream.common.text import for_terminal

RowKind = Literal["arms", "episodes", "mistakes", "replies", "metrics"]
FlatRow = dict[str, object]
_EPISODE = ("arm", "suite", "case", "persona", "seed", "repeat")
_ARM = ("model", "latency", "clock", "mode", "look", "planned", "scored", "void", "degraded", "attempts")
_ARM_LAST = ("world_seconds", "wall_seconds", "notes", "build", "uplink_kbps", "cost_per_hour")
_VALUE = ("value", "count", "of", "ci_low", "ci_high")


def as_csv(report: Report, rows: RowKind = "arms", folder: Path = Path()) -> str:
    head, found = as_rows(report, rows, folder)
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(head)
    writer.writerows([_cell(row.get(name)) for name in head] for row in found)
    return out.getvalue()


def as_rows(report: Report, rows: RowKind, folder: Path) -> tuple[list[str], Iterator[FlatRow]]:
    """The columns' names, and the rows. Replies are read from the run's folder."""
    head, found = _rows(report, rows, folder)
    varied = {arm.id: {f"varied_{name}": value for name, value in arm.varied.items()} for arm in report.arms}
    flat = (
        {name: "; ".join(cell) if isinstance(cell, tuple) else cell for name, cell in row.items()}
        | varied[str(row["arm"])]
        for row in found
    )
    return [*head, *dict.fromkeys(name for each in varied.values() for name in each)], flat


def _rows(report: Report, rows: RowKind, folder: Path) -> tuple[Iterable[str], Iterable[FlatRow]]:
    match rows:
        case "arms":
            found = [_arm(arm) for arm in report.arms]
            return dict.fromkeys(name for row in found for name in row), found
        case "episodes":
            head = [name for name in EpisodeReport.__struct_fields__ if name != "verdicts"]
            return head, (_without_verdicts(episode) for episode in report.episodes)
        case "mistakes":
            head = [name for name in Verdict.__struct_fields__ if name != "spent"]
            return (*_EPISODE, *head, *TimeSpent.__struct_fields__), _mistakes(report)
        case "replies":
            scored = (episode for episode in report.episodes if episode.status == "scored")
            replies = (_without_verdicts(each) | row for each in scored for row in reply_rows(folder, each))
            return (*_EPISODE, *REPLY_COLUMNS), replies
        case "metrics":
            metrics = (row for arm in report.arms for row in _metrics(arm))
            return ("arm", "split", "group", "metric", *_VALUE, "void"), metrics


def _without_verdicts(episode: EpisodeReport) -> FlatRow:
    return asdict(episode) | {"verdicts": None}


def _cell(value: object) -> object:
    if isinstance(value, str):
        # A spreadsheet would run a cell that begins like a formula.
        text = for_terminal(value)
        return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
    if isinstance(value, bool):
        return str(value).lower()
    return round(value, 6) if isinstance(value, float) else value


def _value(value: Rate | Mean) -> FlatRow:
    figures = (value.rate, value.count) if isinstance(value, Rate) else (value.mean, value.total)
    return dict(zip(_VALUE, (*figures, value.of, *(value.ci or (None, None))), strict=True))


def _arm(arm: ArmReport) -> FlatRow:
    row: FlatRow = {"arm": arm.id} | {name: getattr(arm, name) for name in _ARM}
    for metric, value in named_metrics(arm).items():
        row |= {f"{metric}_{part}".removesuffix("_value"): cell for part, cell in _value(value).items()}
    for name in ("delay_ms", "spoken_delay_ms"):
        row |= {f"{name}_{part}": getattr(getattr(arm, name), part, None) for part in ("median", "p90")}
    row |= {f"verdict_{name}": count for name, count in arm.verdicts.items()}
    row |= {f"replies_{name}": count for name, count in asdict(arm.replies).items()}
    return row | {name: getattr(arm, name) for name in _ARM_LAST}


def _mistakes(report: Report) -> Iterator[FlatRow]:
    for episode in report.episodes:
        for verdict in episode.verdicts:
            spent = asdict(verdict.spent) if verdict.spent else {}
            yield _without_verdicts(episode) | asdict(verdict) | spent


def _metrics(arm: ArmReport) -> Iterator[FlatRow]:
    for split, groups in ({"all": {"all": arm}} | splits(arm)).items():
        for group, scores in groups.items():
            for metric, value in named_metrics(scores).items():
                place: FlatRow = {"arm": arm.id, "split": split, "group": group, "metric": metric}
                yield place | _value(value) | {"void": scores.void}
    for kind, each in arm.by_mistake.items():
        for metric in ("prevention", "prevention_timing", "recall"):
            place = {"arm": arm.id, "split": "mistake", "group": kind, "metric": metric}
            yield place | _value(getattr(each, metric)) | {"void": arm.void}
