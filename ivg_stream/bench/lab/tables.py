"""Comparisons and sweeps as rows and sentences, for the terminal and the page alike."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence

from ivg_stream.bench.lab.budget import KEPT, Budget
from ivg_stream.bench.lab.compare import Difference
from ivg_stream.bench.lab.crossed import Cell
from ivg_stream.bench.lab.ranking import QUALITY, Ranking, Swap
from ivg_stream.bench.lab.sweep import Curve, ModelSweep
from ivg_stream.bench.reports import wording
from ivg_stream.bench.reports.tables import Grid, Row
from ivg_stream.bench.reports.wording import NOTHING, percent, points, seconds, spaced, with_interval
from ivg_stream.bench.scores.intervals import ALPHA
from ivg_stream.bench.scores.metrics import METRICS
from ivg_stream.common.durations import show_duration


def difference_table(found: Sequence[Difference]) -> Grid:
    """Of one pair of arms."""
    return Grid(
        ("metric", "first", "second", "of", "points", "95% interval", "p (Holm)", ""),
        [
            (
                spaced(each.metric), percent(each.first_rate), percent(each.second_rate), str(each.of),
                points(each.difference), interval_in_points(each), p_value(each.p_holm),
                "differs" if each.p_holm < ALPHA else "",
            )
            for each in found
        ],
    )  # fmt: skip


def interval_in_points(found: Difference) -> str:
    return " to ".join(map(points, found.ci)) if found.ci else NOTHING


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def ranking_table(rankings: Sequence[Ranking]) -> Grid:
    rows: list[Row] = [(spaced(each.metric), each.setting, _order(each), str(each.of)) for each in rankings]
    return Grid(("metric", "setting", "ranking", "of"), rows, names=3)


def _order(ranking: Ranking) -> str:
    words, above = [], None
    for name, score in ranking.order:
        if above is not None:
            words.append("=" if abs(above - score) < 1e-9 else ">")
        shown = f"{score:.2f}" if ranking.metric == QUALITY else percent(score)
        words.append(f"{ranking.arms.get(name, name)} ({shown})")
        above = score
    return " ".join(words)


def swap_sentence(swap: Swap) -> str:
    leads = [f"{lead:.2f}" if swap.metric == QUALITY else f"{100 * lead:.0f} points" for lead in swap.leads]
    doubt = "Both leads are clear." if swap.clear else "At least one of these leads could be chance."
    return (
        f"The ranking on {spaced(swap.metric)} changes: {swap.leaders[0]} leads by {leads[0]} under "
        f"{swap.settings[0]}, and {swap.leaders[1]} by {leads[1]} under {swap.settings[1]}. {doubt}"
    )


def crossed_table(cells: Sequence[Cell]) -> Grid:
    metrics = [name for name in METRICS if any(getattr(cell, name).of for cell in cells)]
    rows: list[Row] = [
        (
            cell.model,
            cell.timing_of,
            *(with_interval(getattr(cell, name)) for name in metrics),
            str(cell.void),
        )
        for cell in cells
    ]
    return Grid(("model", "with the timing of", *map(wording.metric_heading, metrics), "void"), rows, names=2)


def curve_table(sweep: ModelSweep) -> Grid:
    curves: list[Curve] = [getattr(sweep, metric) for metric in sweep.metrics]
    head = list(map(wording.metric_heading, sweep.metrics))
    columns = [[*map(with_interval, (*curve.rates, curve.silent))] for curve in curves]
    if sweep.metrics != ["success"]:
        head.append("mistakes")
        columns.append([str(rate.of) for rate in (*curves[-1].rates, curves[-1].silent)])
    names = [*map(show_duration, sweep.delays_ms), "silent"]
    return Grid(("delay", *head), list(zip(names, *columns, strict=True)))


def budget_table(title: str, curves: Mapping[str, Curve]) -> Grid:
    rows: list[Row] = []
    for name, curve in curves.items():
        at_zero = str(curve.rates[0].of), percent(curve.rates[0].rate)
        rows.append((spaced(name), seconds(curve.window_ms), *at_zero, budget_words(curve.budget)))
    return Grid((title, "window", "begun", "at 0s", "budget"), rows)


def budget_words(budget: Budget) -> str:
    if budget.ms is None or budget.ci is None:
        reasons = {"no_gain": "none: gain could be chance", "under_target": "none: under target"}
        return reasons.get(budget.status, NOTHING)
    low, high = (None if end is None else f"{end / 1000:.1f}" for end in budget.ci)
    interval = f"{low}-{high}" if high else f"{low} or more"
    over = "over " if budget.status == "beyond_sweep" else ""
    return f"{over}{budget.ms / 1000:.1f} s [{interval}]"


def budget_sentence(sweep: ModelSweep, metric: str, target: float | None) -> str:
    budget: Budget = getattr(sweep, metric).budget
    goal = (
        f"keeps {KEPT:.0%} of its gain over silence"
        if target is None
        else f"scores {wording.exact_percent(target)}"
    )
    head = f"Latency budget of {sweep.model} for {spaced(metric)}:"
    match budget.status:
        case "no_gain":
            curve: Curve = getattr(sweep, metric)
            if (curve.rates[0].rate or 0) > (curve.silent.rate or 0):
                return f"{head} none yet. Its lead over silent could be chance: play more episodes."
            return f"{head} none, since it does not beat silent even with no delay."
        case "under_target":
            return f"{head} none, since it is under the target even with no delay."
        case "no_data":
            return f"{head} there is nothing to count."
        case "beyond_sweep":
            return f"{head} {budget_words(budget)}. It {goal} at every delay that was tried."
    assert budget.ms is not None
    after = min(bisect_right(sweep.delays_ms, budget.ms), len(sweep.delays_ms) - 1)
    shorter, longer = map(show_duration, sweep.delays_ms[after - 1 : after + 1])
    return (
        f"{head} {budget_words(budget)}, the longest delay at which it {goal}. "
        f"That is read off a straight line from {shorter} to {longer}."
    )
