"""A run's page: one file that needs no network and runs no script."""

from base64 import b64encode
from pathlib import Path

from ivg_stream.bench.lab.tables import budget_table, interval_in_points, p_value, ranking_table
from ivg_stream.bench.pages.findings import findings
from ivg_stream.bench.pages.plots import draw_plots
from ivg_stream.bench.pages.study import Study
from ivg_stream.bench.pages.templates import render
from ivg_stream.bench.reports.tables import Grid, arm_tables, recording_table
from ivg_stream.bench.reports.wording import percent, points
from ivg_stream.bench.store import write_atomically

PAGE = "report.html"


def as_page(study: Study) -> str:
    plots = {
        name: f"data:image/svg+xml;base64,{b64encode(files['svg']).decode()}"
        for name, files in draw_plots(study).items()
    }
    page = render(
        "report.html", report=study.report, sweep=study.sweep, plots=plots, findings=list(findings(study)),
        episodes=max((arm.planned for arm in study.report.arms), default=0), contrast_table=_contrast_table(study),
        rankings=ranking_table(study.rankings), arm_tables=arm_tables, budget_table=budget_table,
        recordings=recording_table(study.report.arms),
    )  # fmt: skip
    # Plain ASCII survives any locale that the page is printed under.
    return page.encode("ascii", "xmlcharrefreplace").decode()


def write_plots(study: Study, folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for name, files in draw_plots(study, ("svg", "png")).items():
        for kind, data in files.items():
            paths.append(folder / f"{name}.{kind}")
            write_atomically(paths[-1], data)
    return paths


def _contrast_table(study: Study) -> Grid:
    return Grid(
        ("Fixed arm", "Against", "Metric", "Fixed", "Measured", "Of", "Change", "95% interval", "p"),
        [
            (
                each.first, contrast.measured.setting, each.metric, percent(each.first_rate),
                percent(each.second_rate), str(each.of), points(each.difference), interval_in_points(each),
                p_value(each.p_holm),
            )
            for contrast in study.contrasts
            for each in contrast.differences
        ],
    )  # fmt: skip
