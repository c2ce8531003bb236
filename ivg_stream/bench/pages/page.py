"""A run's page: one file that needs no network and runs no script."""

from base64 import b64encode
from pathlib import Path

from ivg_stream.bench.lab.settings_tables import settings_table
from ivg_stream.bench.lab.tables import budget_table, interval_in_points, p_value, ranking_table
from ivg_stream.bench.pages.analysis import Analysis
from ivg_stream.bench.pages.drawing import NARROW, WIDE
from ivg_stream.bench.pages.findings import findings
from ivg_stream.bench.pages.headline import headline, help_rate
from ivg_stream.bench.pages.plots import draw_plots
from ivg_stream.bench.pages.templates import render
from ivg_stream.bench.reports.tables import Grid, arm_tables, parts_table, recording_table
from ivg_stream.bench.reports.wording import percent, points
from ivg_stream.bench.store import write_atomically

PAGE = "report.html"


def as_page(analysis: Analysis) -> str:
    plots, narrow_plots = (
        {
            name: f"data:image/svg+xml;base64,{b64encode(files['svg']).decode()}"
            for name, files in draw_plots(analysis, width=width).items()
        }
        for width in (WIDE, NARROW)
    )
    report, top = analysis.report, headline(analysis)
    page = render(
        "report.html", report=report, sweep=analysis.sweep, plots=plots, narrow_plots=narrow_plots,
        headline=top, findings=[each for each in findings(analysis) if each not in top.values()],
        ranked=[analysis.arms[each] for each in analysis.ranked], help_rate=help_rate,
        episodes=max((arm.planned for arm in report.arms), default=0), contrast_table=_contrast_table(analysis),
        rankings=ranking_table(analysis.rankings), arm_tables=arm_tables, budget_table=budget_table,
        recordings=recording_table(report.arms), settings_table=settings_table, parts_table=parts_table,
    )  # fmt: skip
    # Plain ASCII survives any locale that the page is printed under.
    return page.encode("ascii", "xmlcharrefreplace").decode()


def write_plots(analysis: Analysis, folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for name, files in draw_plots(analysis, ("svg", "png")).items():
        for kind, data in files.items():
            paths.append(folder / f"{name}.{kind}")
            write_atomically(paths[-1], data)
    return paths


def _contrast_table(analysis: Analysis) -> Grid:
    return Grid(
        ("Fixed arm", "Against", "Metric", "Fixed", "Measured", "Of", "Change", "95% interval", "p"),
        [
            (
                each.first, contrast.measured.setting, each.metric, percent(each.first_rate),
                percent(each.second_rate), str(each.of), points(each.difference), interval_in_points(each),
                p_value(each.p_holm),
            )
            for contrast in analysis.contrasts
            for each in contrast.differences
        ],
        names=3,
    )  # fmt: skip
