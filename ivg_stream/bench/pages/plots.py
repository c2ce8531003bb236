"""A run's figures."""

import io
import warnings
from collections.abc import Iterator, Sequence
from itertools import cycle

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from msgspec.structs import astuple

from ivg_stream.bench.lab.sweep import fixed_series
from ivg_stream.bench.pages.analysis import Analysis
from ivg_stream.bench.pages.drawing import (
    COLOURS,
    GREY,
    MOST_ROWS,
    PANELS,
    WIDE,
    errors,
    label,
    legend,
    narrow,
    new_figure,
    value_of,
)
from ivg_stream.bench.pages.settings_plots import frontier, heat_map
from ivg_stream.bench.reports.wording import STEP_NAMES, percent, seconds
from ivg_stream.bench.scores.intervals import Mean, Rate

_STYLE = {
    "font.family": "sans-serif", "font.size": 10, "text.parse_math": False, "text.usetex": False,
    "svg.fonttype": "none", "svg.hashsalt": "ivg-stream", "axes.spines.top": False, "axes.spines.right": False,
    "axes.edgecolor": GREY, "axes.titlelocation": "left", "axes.titlesize": 11, "axes.axisbelow": True,
    "grid.color": "#e6e9ee", "legend.frameon": False, "legend.fontsize": 9,
}  # fmt: skip
_STEP_COLOURS = (
    "#b4bbc5", "#9ccbea", "#cc79a7", "#7b52ab", "#d55e00", "#f0b48a", "#0072b2", "#4dbd9d", "#e69f00", "#5a6575",
)  # fmt: skip


def draw_plots(
    analysis: Analysis, formats: Sequence[str] = ("svg",), width: float = WIDE
) -> dict[str, dict[str, bytes]]:
    """By name and format. A plot that would have nothing to show is left out."""
    makers = {
        "heat-map": heat_map, "frontier": frontier,
        "fixed-against-measured": _contrasts, "latency-curve": _curves, "verdicts": _verdicts,
        "late-warnings": _lateness, "quality-over-progress": _progress, "quality-against-success": _quality,
    }  # fmt: skip
    with matplotlib.rc_context(_STYLE | {"figure.figsize": (width, 1)}), warnings.catch_warnings():  # type: ignore[arg-type]
        # An SVG keeps its text as text, and the browser has fonts for the scripts that matplotlib lacks.
        warnings.simplefilter("ignore", UserWarning)
        figures = ((name, make(analysis)) for name, make in makers.items())
        return {name: {kind: _save(figure, kind) for kind in formats} for name, figure in figures if figure}


def _save(figure: Figure, kind: str) -> bytes:
    out = io.BytesIO()
    figure.savefig(
        out, format=kind, dpi=200, metadata={"Date": None, "Creator": None} if kind == "svg" else {}
    )
    return out.getvalue()


def _contrasts(analysis: Analysis) -> Figure | None:
    if not (rows := analysis.contrasts):
        return None
    metrics = [
        name for name in PANELS if any(each.metric == name for row in rows for each in row.differences)
    ]
    figure, panels = new_figure(0.9 + 0.7 * len(rows), len(metrics))
    for axes, metric in zip(panels, metrics, strict=True):
        for at, row in enumerate(rows):
            for each in (each for each in row.differences if each.metric == metric):
                rates = each.first_rate, each.second_rate
                for rate, offset, colour, name in zip(
                    rates, (-0.19, 0.19), (GREY, COLOURS[0]), ("fixed", "measured"), strict=True
                ):
                    bars = axes.barh(at + offset, rate, 0.34, color=colour)
                    axes.bar_label(bars, [f"{percent(rate)} {name}"], padding=4)
        right = 1.8 if narrow() else 1.4
        axes.set(title=PANELS[metric], xlim=(0, right), ylim=(len(rows) - 0.5, -0.5), xticks=(0, 0.5, 1))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="x")
    names, gap = [], "\n" if narrow() else " "
    for row in rows:
        delay = analysis.arms[row.measured].delay_ms
        speed = seconds(delay.median) if delay else "native"
        names.append(
            f"{label(row.fixed.assistant)}\nfixed {seconds(row.fixed.fixed_ms)},{gap}measured {speed}"
        )
    panels[0].set_yticks(range(len(rows)), names)
    return figure


def _curves(analysis: Analysis) -> Figure | None:
    timed = {each: arm for each, arm in analysis.arms.items() if arm.delay_ms and arm.model != "silent"}
    names = list(dict.fromkeys(each.series for each in timed))
    if len(timed) == len(names):
        return None
    series, sweeps = fixed_series(timed), {each.model: each for each in analysis.sweep.models}
    silent = next((arm for arm in analysis.arms.values() if arm.model == "silent"), None)
    metrics = [name for name in PANELS if any(getattr(arm, name).of for arm in timed.values())]
    if not metrics:
        return None
    figure, panels = new_figure(3.9, len(metrics))
    for axes, metric in zip(panels, metrics, strict=True):
        for name, colour in zip(names, cycle(COLOURS)):
            fixed = [(ms, timed[each]) for ms, each in series.get(name, {}).items()]
            unfixed = [
                (arm.delay_ms.median, arm)
                for each, arm in timed.items()
                if each.series == name and each.fixed_ms is None and arm.delay_ms
            ]
            for points, shape in ((fixed, "o-"), (unfixed, "D")):
                if rates := [getattr(arm, metric) for _, arm in points]:
                    axes.errorbar(
                        [ms / 1000 for ms, _ in points], [value_of(rate) for rate in rates], errors(rates),
                        fmt=shape, color=colour, markersize=5, elinewidth=0.8, capsize=2,
                        markerfacecolor=colour if points is fixed else "white",
                        label=label(name) if points is (fixed or unfixed) else "",
                    )  # fmt: skip
            curve = getattr(sweeps.get(name), metric, None)
            if curve and (budget := curve.budget).status == "found":
                axes.axvline(budget.ms / 1000, color=colour, linestyle=":")
        if silent and getattr(silent, metric).of:
            axes.axhline(
                getattr(silent, metric).rate, color=GREY, linestyle="--", label="silent: no help at all"
            )
        axes.set(title=PANELS[metric], xlabel="Delay of each reply (s)", ylim=(-0.03, 1.03))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="y")
    legend(figure, panels[0])
    return figure


def _stacks(names: Sequence[str], parts: dict[str, tuple[str, list[float]]]) -> tuple[Figure, Axes]:
    figure, (axes,) = new_figure(1.3 + 0.42 * len(names))
    lefts = [0.0] * len(names)
    for part, (colour, widths) in parts.items():
        axes.barh(range(len(names)), widths, 0.68, left=lefts, color=colour, label=part, edgecolor="white")
        lefts = [left + width for left, width in zip(lefts, widths, strict=True)]
    axes.set_yticks(range(len(names)), [label(name) for name in names])
    axes.set_ylim(len(names) - 0.5, -0.5)
    legend(figure, axes, 6 if len(parts) == 6 else 4)
    return figure, axes


def _verdicts(analysis: Analysis) -> Figure | None:
    if not (arms := [arm for arm in analysis.arms.values() if arm.mistakes.begun][:MOST_ROWS]):
        return None
    counts = {
        "prevented": ("#4dbd9d", [arm.verdicts["prevented"] for arm in arms]),
        "right but late": ("#e69f00", [arm.verdicts["late"] for arm in arms]),
        "not asked in time": ("#f6d58c", [arm.missed_unseen for arm in arms]),
        "missed": ("#b4bbc5", [arm.verdicts["missed"] - arm.missed_unseen for arm in arms]),
        "wrong advice": ("#e2716b", [arm.verdicts["wrong_advice"] for arm in arms]),
        "refused by user": ("#b59bd6", [arm.verdicts["refused"] for arm in arms]),
    }
    shares = {
        part: (colour, [count / arm.mistakes.begun for count, arm in zip(found, arms, strict=True)])
        for part, (colour, found) in counts.items()
    }
    figure, axes = _stacks([arm.id for arm in arms], shares)
    for at, arm in enumerate(arms):
        left = 0.0
        for _, found in counts.values():
            if (share := found[at] / arm.mistakes.begun) > (0.09 if narrow() else 0.035):
                axes.text(left + share / 2, at, str(found[at]), ha="center", va="center", fontsize=9)
            left += share
    axes.set(xlim=(0, 1), xlabel="Share of the mistakes that began")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure


def _lateness(analysis: Analysis) -> Figure | None:
    late = [(arm.id, arm.lateness) for arm in analysis.arms.values() if arm.lateness][:MOST_ROWS]
    if not late:
        return None
    parts = {
        name: (colour, [getattr(each.mean_spent, step) / 1000 for _, each in late])
        for (step, name), colour in zip(STEP_NAMES.items(), _STEP_COLOURS, strict=True)
        if any(getattr(each.mean_spent, step) for _, each in late)
    }
    figure, axes = _stacks([name for name, _ in late], parts)
    totals = [sum(astuple(each.mean_spent)) / 1000 for _, each in late]
    for at, (_, each) in enumerate(late):
        text = f"{each.count} late"
        if each.missed_by_ms and not narrow():
            text += f", typically by {seconds(each.missed_by_ms.median)}"
        axes.annotate(text, (totals[at], at), (6, -3), textcoords="offset points", fontsize=9)
    axes.set(xlim=(0, max(*totals, 0.1) * 1.4), xlabel="Seconds from its first sign")
    return figure


def _judged(analysis: Analysis) -> Iterator[tuple[str, str, Rate, Mean, tuple[Mean, ...]]]:
    several = len({judge for arm in analysis.arms.values() for judge in arm.judges}) > 1
    for arm, colour in zip(analysis.arms.values(), cycle(COLOURS)):
        for judge, each in arm.judges.items():
            if each.overall.of:
                name = f"{label(arm.id)}\njudge {label(judge)}" if several else label(arm.id)
                yield name, colour, arm.success, each.overall, each.by_progress


def _progress(analysis: Analysis) -> Figure | None:
    if not (rows := list(_judged(analysis))):
        return None
    figure, (axes,) = new_figure(3.8)
    for (name, colour, _, _, steps), marker in zip(rows, cycle("os^Dv")):
        middles = [(at + 0.5) / len(steps) for at in range(len(steps))]
        axes.plot(middles, [value_of(step) for step in steps], marker=marker, color=colour, label=name)
    axes.set(xlim=(0, 1), ylim=(0.9, 5.1), xlabel="Progress through the episode", ylabel="Quality (1 to 5)")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(axis="y")
    legend(figure, axes)
    return figure


def _quality(analysis: Analysis) -> Figure | None:
    if not (rows := list(_judged(analysis))):
        return None
    figure, (axes,) = new_figure(3.8)
    for (name, colour, success, quality, _), marker in zip(rows, cycle("os^Dv")):
        axes.errorbar(
            value_of(quality), value_of(success), errors([success]), errors([quality]), fmt=marker, color=colour,
            elinewidth=0.8, label=name,
        )  # fmt: skip
    axes.set(xlim=(0.9, 5.1), ylim=(-0.03, 1.03), xlabel="Quality (1 to 5)", ylabel=PANELS["success"])
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid()
    legend(figure, axes)
    return figure
