"""The events that a new case of a task could have."""

import random

from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.phone.pages import PAGES, SETTINGS, app_of
from ivg_stream.worlds.phone.tasks import SettingChange, Task
from ivg_stream.worlds.schedules import draw_events


def make_schedule(task: Task, chance: random.Random) -> tuple[EventSpec, ...]:
    pages = [SETTINGS[step.key].page for step in task.steps]
    arrivals = [
        step
        for at, step in enumerate(task.steps)
        if at == 0 or (pages[at] != pages[at - 1] and not app_of(pages[at - 1]))
    ]
    points = [[EventSpec("wrong_page", _label(step)) for step in arrivals]]
    points += [_mistakes_at(step, task, chance) for step in task.steps]
    labels = [_label(step) for step in task.steps]
    changeable = [step for step in task.steps if step.slip and not SETTINGS[step.key].typed]
    asides = [
        *(EventSpec("question", about, at) for about in labels for at in labels[1:]),
        *(EventSpec("check_in", about, labels[-1]) for about in (labels[0], labels[-1])),
        *(EventSpec("request", _label(step)) for step in arrivals),
        *(EventSpec("plan_change", _label(step), using=step.slip) for step in changeable),
    ]
    return draw_events(points, asides, chance, lambda each: each.kind != "wrong_page", _clash)


def _clash(mistake: EventSpec, later: EventSpec) -> bool:
    return later.kind == "plan_change" and later.about == mistake.about


def _label(step: SettingChange) -> str:
    return SETTINGS[step.key].label


def _mistakes_at(step: SettingChange, task: Task, chance: random.Random) -> list[EventSpec]:
    taken = {key for each in task.steps for key in (each.key, each.twin)}
    extras = [
        each.label
        for each in PAGES[SETTINGS[step.key].page].settings
        if each.options and each.key not in taken
    ]
    return [
        *[EventSpec("wrong_value", _label(step), using=step.slip)] * bool(step.slip),
        *[EventSpec("wrong_target", _label(step), using=step.twin)] * bool(step.twin),
        *[
            EventSpec("extra_write", _label(step), using=extra)
            for extra in chance.sample(extras, len(extras[:1]))
        ],
    ]
