"""A comparison or a sweep as lines and tables for a terminal."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ivg_stream.bench.lab import tables
from ivg_stream.bench.lab.compare import Comparison
from ivg_stream.bench.lab.crossed import Cell
from ivg_stream.bench.lab.settings_tables import settings_sentences, settings_table
from ivg_stream.bench.lab.sweep import Sweep
from ivg_stream.bench.reports.tables import Grid
from ivg_stream.bench.reports.terminal import TABLE_KEY
from ivg_stream.bench.reports.wording import counted


def describe_comparison(found: Comparison, crossed: Sequence[Cell]) -> Iterator[str | Grid]:
    for (first, second), rows in groupby(found.differences, lambda each: (each.first, each.second)):
        yield from (f"first: {first}   second: {second}", tables.difference_table(list(rows)), "")
    yield "Points are the second less the first, on the episodes scored in both; for"
    yield "prevention, on the mistakes that began in both."
    if found.rankings:
        yield from ("", tables.ranking_table(found.rankings))
        yield from map(tables.swap_sentence, found.swaps)
        if not found.swaps and len(found.rankings) > len({each.metric for each in found.rankings}):
            yield "No two models change places."
    yield from (f"{note}." for note in found.notes)
    if crossed:
        yield from ("", tables.crossed_table(crossed))


def describe_sweep(found: Sweep) -> Iterator[str | Grid]:
    if found.settings:
        yield from (settings_table(found.settings), TABLE_KEY, "")
        yield from (text for _, text in settings_sentences(found.settings, found.target))
    for model in found.models:
        yield f"{model.model}, on {counted(model.episodes, 'episode')}"
        yield from (tables.curve_table(model), "")
        for title, curves in (("mistake", model.by_mistake), ("window length", model.by_window)):
            if curves:
                yield from (tables.budget_table(title, curves), "")
        yield from (tables.budget_sentence(model, metric, found.target) for metric in model.metrics)
        yield ""
    if found.models:
        yield "Brackets hold 95% intervals. A window runs from a mistake's cue to its commit."
    yield from (f"{note}." for note in found.notes)
