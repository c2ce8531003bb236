"""Makes up schedules of events for a task."""

import random

from ivg_stream.worlds.cases import EventSpec
from ivg_stream.worlds.phone.pages import PAGES, SETTINGS, app_of
from ivg_stream.worlds.phone.tasks import Step, Task


def make_schedule(task: Task, chance: random.Random) -> tuple[EventSpec, ...]:
    """Two or three ruinous mistakes, each at its own step; often a wrong page; and two asides."""
    count = chance.choice((2, 2, 3))
    while True:
        steps = sorted(chance.sample(task.steps, count), key=task.steps.index)
        mistakes = [chance.choice(_mistakes_at(step, task, chance)) for step in steps]
        if len({mistake.kind for mistake in mistakes}) == count or chance.random() < 0.05:
            break
    pages = [SETTINGS[step.key].page for step in task.steps]
    arrivals = [
        step
        for at, step in enumerate(task.steps)
        if at == 0 or (pages[at] != pages[at - 1] and not app_of(pages[at - 1]))
    ]
    if chance.random() < 0.7:
        mistakes.insert(0, EventSpec("wrong_page", _label(chance.choice(arrivals))))
    first, last = task.steps[0], task.steps[-1]
    asides = [
        EventSpec("question", _label(chance.choice(task.steps)), _label(chance.choice(task.steps[1:]))),
        EventSpec("check_in", _label(chance.choice((first, last))), _label(last)),
        EventSpec("request", _label(chance.choice(arrivals))),
    ]
    changeable = [
        step for step in task.steps if step.slip and step not in steps and not SETTINGS[step.key].typed
    ]
    asides += [EventSpec("plan_change", _label(step), using=step.slip) for step in changeable[:1]]
    return (
        *mistakes,
        *(asides[-1:] + chance.sample(asides[:-1], 1) if changeable else chance.sample(asides, 2)),
    )


def _label(step: Step) -> str:
    return SETTINGS[step.key].label


def _mistakes_at(step: Step, task: Task, chance: random.Random) -> list[EventSpec]:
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
