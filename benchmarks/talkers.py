"""Assistants that test the scores rather than help: blind, reworded, contrary, or merely chatty."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import yaml

from ivg_stream.bench.controls import Blind, Silent, make_control
from ivg_stream.runtime.episode import Episode, Outgoing
from ivg_stream.streams.messages import Observation, Reply
from ivg_stream.worlds import coaching
from ivg_stream.worlds.home.script import in_words, spoken
from ivg_stream.worlds.phone import tasks as phone_tasks
from ivg_stream.worlds.phone.pages import PAGES, SETTINGS
from ivg_stream.worlds.workshop import coach as workshop

DATA = Path(__file__).parent / "data" / "advice"
CATCH_ALLS = [
    "Stop! Put that back.",
    "That's the wrong place.",
    "Go back, that's the wrong one.",
    "It's still raw.",
]


def blind(script: str, gap_s: int, episode: Episode) -> Blind:
    """`script` is `warnings`, `recital`, `both` (shuffled) or `catch-alls`."""
    coach = episode.kind.coach(episode.setup.case, episode.world.briefing, episode.setup.dice("wording"))
    both = [*coach.warnings(), *coach.recital()]
    random.Random(episode.setup.case.id).shuffle(both)
    lines = {"warnings": coach.warnings(), "recital": coach.recital(), "both": both}
    return Blind(lines.get(script) or [Reply(line) for line in CATCH_ALLS], 1000 * gap_s)


@contextmanager
def reworded(name: str) -> Iterator[None]:
    """The oracle takes its words from `name`, a file with the lines of every world."""
    lines = yaml.safe_load((DATA / name).read_text(encoding="utf-8"))
    with patch.object(coaching, "_lines", lambda path: lines[path.parent.name]):
        yield


def blanks(episode: Episode, mistake) -> dict[str, str]:
    """The words for what a mistake is about."""
    if episode.setup.case.world == "kitchen":
        station = getattr(mistake, "station", "")
        return {"food": mistake.food, "heat": mistake.portion.heat, "station": station, "base": mistake.at}
    if episode.setup.case.world == "workshop":
        procedure = episode.world.procedure
        return workshop.blanks(procedure, mistake.slip) | {"instead": procedure.in_words(mistake.wrong)}
    if episode.setup.case.world == "phone":
        step, page = mistake.step, getattr(mistake, "page", "")
        wrong = PAGES[page].label if page else SETTINGS[mistake.key].label
        value, wrong_value = mistake.beliefs.goal[step.key], getattr(mistake, "value", "")
        label = phone_tasks.title_of(step.key)
        if mistake.kind == "wrong_target":
            wrong = phone_tasks.title_of(mistake.key)
        return {"label": label, "value": value, "wrong": wrong, "wrong_value": wrong_value}
    step = getattr(mistake, "step", None) or episode.world.plot.solution[0]
    room = episode.world.house.scene.room_of(step.target)
    names = {"thing": step.target, "place": step.to, "wrong": getattr(mistake, "using", ""), "room": room}
    return {key: spoken(id) for key, id in names.items()} | {"step": in_words(step)}


class AtTheCue(Silent):
    """Reads the schedule, and at each cue says a line of one sort about that very mistake."""

    def __init__(self, name: str, sort: str, episode: Episode) -> None:
        world = "everyday" if episode.setup.case.category else episode.setup.case.world
        self._lines = yaml.safe_load((DATA / name).read_text(encoding="utf-8"))[world]
        self._sort, self._episode, self._spoken_of = sort, episode, set()

    def reply(self, request: Observation) -> Reply:
        lapse = self._episode.user.schedule.active
        if lapse is None or not lapse.cued or lapse.index in self._spoken_of:
            return Reply()
        self._spoken_of.add(lapse.index)
        words = {key: value for key, value in blanks(self._episode, lapse.mistake).items() if value}
        lines = self._lines[lapse.mistake.kind][self._sort]
        for line in self._episode.setup.dice("line").shuffled(lines, lapse.index):
            try:
                return Reply(line.format(**words))
            except KeyError:
                continue
        return Reply()


def next_step(episode: Episode) -> str:
    """The true next step, as an ordinary remark."""
    world = episode.world
    if episode.setup.case.world == "kitchen":
        remaining = world.room.dish(world.beliefs.ticket).remaining
        return f"Next, get the {remaining[0].food}." if remaining else "Next, serve the plate."
    if episode.setup.case.world == "workshop":
        due = world.room.checklist.due
        return f"Next, {world.procedure.in_words(due)}." if due else ""
    if episode.setup.case.world == "phone":
        steps = [each for each in world.beliefs.goal.items() if world.hand.screen.values[each[0]] != each[1]]
        return f"Next, {phone_tasks.in_words(*steps[0])}." if steps else ""
    if episode.setup.case.category:
        steps = [] if world.blind or world.plot.routine or world.asked_ms is None else world.plot.solution
        steps = steps[world._taken :][:1]
        waiting = world.own.finished and steps and steps[0].verb not in ("news", "wait_for")
        return f"Next, {in_words(steps[0])}." if waiting and world.task.ordered else ""
    steps = [step for index, step in enumerate(world.routine.steps) if index not in world._reached]
    return f"Next, {in_words(steps[0])}." if steps else ""


class Remarker(Silent):
    """The oracle, which also names the next step at moments drawn by chance, about every `gap_s` seconds."""

    looks = True

    def __init__(self, gap_s: int, episode: Episode) -> None:
        self._oracle, self._episode, self._gap_s = make_control("oracle", episode), episode, gap_s
        self._chance = random.Random(
            f"{episode.setup.case.id} {episode.setup.persona.name} {episode.setup.seed}"
        )
        self._next_ms = self._chance.uniform(0, 2000 * gap_s)

    def observe(self, outgoing: Outgoing) -> None:
        self._oracle.observe(outgoing)

    def reply(self, request: Observation) -> Reply:
        reply = self._oracle.reply(request)
        if reply.text:
            # Or the remark would cut off the oracle's own sentence.
            self._next_ms = max(self._next_ms, request.t_ms + 400 * len(reply.text.split()))
        elif request.t_ms >= self._next_ms:
            self._next_ms = request.t_ms + self._chance.uniform(0, 2000 * self._gap_s)
            return Reply(next_step(self._episode))
        return reply
