"""What a run's figures share, in a palette that colour-blind readers can tell apart."""

import textwrap
from collections.abc import Sequence

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ivg_stream.bench.reports.wording import name_parts
from ivg_stream.bench.scores.intervals import Floats, Mean, Rate
from ivg_stream.common.text import for_terminal

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333")
GREY = "#8a93a0"
WIDE, NARROW = 9.6, 4.2
"""Inches, for a laptop and for a phone."""
MOST_ROWS = 40
PANELS = {
    "success": "Tasks that succeeded",
    "prevention": "Mistakes prevented",
    "warned_in_time": "Marked mistakes warned of in time",
}


def narrow() -> bool:
    return bool(matplotlib.rcParams["figure.figsize"][0] < WIDE)


def new_figure(height: float, panels: int = 1) -> tuple[Figure, list[Axes]]:
    """On a phone, the panels stand one above the other, and names and legends take more lines."""
    size = (NARROW, panels * height * 0.85 + 1.2) if narrow() else (WIDE, height)
    figure, shape = Figure(size, layout="constrained"), (panels, 1) if narrow() else (1, panels)
    return figure, list(figure.subplots(*shape, sharey=True, squeeze=False).flat)


def label(text: str, width: int = 0) -> str:
    width = width or (16 if narrow() else 32)
    text = for_terminal(text).replace("\ufffe", "").replace("\uffff", "")
    if len(text) > 64:
        text = f"{text[:28]}…{text[-28:]}"
    lines = [""]
    for part in name_parts(text):
        if lines[-1] and len(lines[-1] + part) > width:
            lines.append("")
        lines[-1] += part
    # matplotlib leaves a label that starts with an underscore out of a legend.
    pad = " " if text.startswith("_") else ""
    return pad + "\n".join(textwrap.fill(line, width) for line in lines)


def legend(figure: Figure, axes: Axes, columns: int = 3) -> None:
    handles, labels = axes.get_legend_handles_labels()
    figure.legend(handles[:24], labels[:24], loc="outside lower center", ncols=2 if narrow() else columns)


def errors(values: Sequence[Rate | Mean]) -> Floats:
    """How far each whisker reaches below its value, and how far above."""
    middles = [value_of(each) for each in values]
    ends = [each.ci or (middle, middle) for each, middle in zip(values, middles, strict=True)]
    reach: Floats = np.abs(np.transpose(ends) - middles)
    return reach


def value_of(value: Rate | Mean) -> float:
    figure = value.rate if isinstance(value, Rate) else value.mean
    return float("nan") if figure is None else figure
