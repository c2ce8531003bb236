"""The figures of a sweep with `--vary`."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from ivg_stream.bench.lab.settings import Setting, Settings
from ivg_stream.bench.pages.analysis import Analysis
from ivg_stream.bench.pages.drawing import (
    COLOURS,
    GREY,
    MOST_ROWS,
    PANELS,
    errors,
    label,
    legend,
    narrow,
    new_figure,
    value_of,
)
from ivg_stream.bench.reports.wording import percent, percent_range, seconds

MOST_COLUMNS = 12
_AXES = {
    "delay_ms": ("Median delay (s)", 0.001),
    "cost_per_hour": ("Cost an hour", 1),
    "uplink_kbps": ("Sent up the link (kbps)", 1),
}


def _layout(found: Settings) -> tuple[str, list[str]]:
    """The flag with the most values goes across, and the others go down."""
    across = max(found.flags, key=lambda name: len(found.flags[name]))
    return across, [name for name in found.flags if name != across]


def _row(arm: Setting, down: Sequence[str]) -> str:
    return ", ".join(arm.values.get(name, "") for name in down)


def heat_map(analysis: Analysis) -> Figure | None:
    if not (found := analysis.sweep.settings):
        return None
    across, down = _layout(found)
    columns, rows = found.flags[across], list(dict.fromkeys(_row(arm, down) for arm in found.arms))
    if len(columns) > MOST_COLUMNS or len(rows) > MOST_ROWS:
        return None
    metrics = list(found.arms[0].scores)[: 1 if len(columns) > 5 else 2]
    figure, panels = new_figure(1.1 + 0.85 * len(rows), len(metrics))
    for axes, metric in zip(panels, metrics, strict=True):
        cells = np.full((len(rows), len(columns)), np.nan)
        for arm in found.arms:
            x, y = columns.index(arm.values.get(across, "")), rows.index(_row(arm, down))
            if (rate := arm.scores[metric]).rate is None:
                continue
            cells[y, x] = rate.rate
            ink = {"ha": "center", "va": "center", "color": "white" if rate.rate > 0.55 else "#1c2430"}
            axes.text(
                x, y - 0.17, percent(rate.rate) + ("" if arm.whole else "*"), ink, size=14, weight="bold"
            )
            axes.text(x, y + 0.21, f"[{percent_range(rate.ci)}]\n{seconds(arm.delay_ms)}", ink, size=8)
            if arm.arm == found.best:
                axes.add_patch(Rectangle((x - 0.47, y - 0.47), 0.94, 0.94, fill=False, ec=COLOURS[4], lw=2.5))
        edges = (np.arange(count + 1) - 0.5 for count in (len(columns), len(rows)))
        axes.pcolormesh(
            *edges, cells, cmap="Blues", vmin=0, vmax=1, edgecolors="white", linewidth=2, zorder=0
        )
        axes.set(title=PANELS[metric], xlabel=label(across), ylim=(len(rows) - 0.5, -0.5))
        letters = max(4, (40 if narrow() else 100 // len(metrics)) // len(columns))
        axes.set_xticks(range(len(columns)), [label(value, letters) for value in columns])
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
    panels[0].set_yticks(range(len(rows)), [label(row) for row in rows])
    panels[0].set_ylabel(label(", ".join(down)))
    return figure


def frontier(analysis: Analysis) -> Figure | None:
    if not (found := analysis.sweep.settings):
        return None
    arms = [arm for arm in found.arms if arm.scores[found.metric].rate is not None]
    if not (names := [name for name in _AXES if len({getattr(arm, name) for arm in arms} - {None}) > 1]):
        return None
    across, down = _layout(found)
    colours = dict(zip(dict.fromkeys(_row(arm, down) for arm in arms), cycle(COLOURS)))
    shapes = dict(zip(found.flags[across], cycle("os^Dv<>PX")))
    figure, panels = new_figure(3.9, len(names))
    for axes, name in zip(panels, names, strict=True):
        title, scale = _AXES[name]
        points = [(scale * x, arm) for arm in arms if (x := getattr(arm, name)) is not None]
        for x, arm in points:
            rate, colour = arm.scores[found.metric], colours[_row(arm, down)]
            axes.errorbar(x, value_of(rate), errors([rate]), color=colour, elinewidth=0.7, alpha=0.35)
            axes.plot(
                x, value_of(rate), shapes[arm.values.get(across, "")], color=colour, markersize=7, mec="white"
            )
        spots = sorted((x, value_of(arm.scores[found.metric])) for x, arm in points)
        reach = np.maximum.accumulate([y for _, y in spots])
        axes.step([x for x, _ in spots], reach, where="post", color=GREY, zorder=1, label="frontier")
        if analysis.sweep.target is not None:
            axes.axhline(analysis.sweep.target, color="#333333", linestyle=":", label="target")
        axes.set(xlabel=title, ylim=(-0.03, 1.07), xlim=(0, 1.12 * spots[-1][0]))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="y")
    panels[0].set_title(PANELS[found.metric])
    for row, colour in colours.items() if down else ():
        panels[0].plot([], [], color=colour, linewidth=6, label=label(f"{', '.join(down)} {row}"))
    for value, shape in shapes.items():
        panels[0].plot([], [], shape, color=GREY, label=label(f"{across} {value}"))
    legend(figure, panels[0], 4)
    return figure
