"""What the oracle has seen of the phone, and what is amiss in it.

Beside the task it knows what an old hand would: the pages that each page can hang under, but not this layout.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ivg_stream.worlds.language import Percept
from ivg_stream.worlds.phone.pages import PAGES, SETTINGS, app_of, possible_route
from ivg_stream.worlds.phone.tasks import Task
from ivg_stream.worlds.protocol import Sight


class SeenMistake(NamedTuple):
    flag: str
    line: str
    key: str = ""
    page: str = ""


class Notebook:
    def __init__(self, task: Task) -> None:
        self.goal = {step.key: step.to for step in task.steps}
        self.twins = {step.twin: step.key for step in task.steps if step.twin}
        self.first: dict[str, str] = {}
        self.saved: dict[str, str] = {}
        self.sight = Sight(())
        self._astray = ""
        self._held: tuple[Percept, ...] = ()
        """A slider that a finger has held still for two frames."""

    def see(self, sight: Sight) -> None:
        previous, self.sight = self.sight, sight
        if sight.place != previous.place:
            went_deeper = sight.place in PAGES and previous.place in PAGES[sight.place].under
            self._astray = sight.place if went_deeper and not self._leads_somewhere(sight.place) else ""
        dragged = [thing for thing in sight.things if thing.name == "slider" and thing.focus]
        self._held = tuple(thing for thing in dragged if thing in previous.things)
        for thing in sight.things:
            key, _, option = thing.id.partition("=")
            if (
                key in SETTINGS
                and not thing.where
                and thing.name != "title"
                and (thing.qualities or not option)
            ):
                value = option or "".join(thing.qualities)
                self.first.setdefault(key, value)
                self.saved[key] = self.saved.get(key, value) if thing in dragged else value

    def wanted(self, key: str) -> str:
        return self.goal.get(key) or self.first.get(key, "")

    def faults(self) -> Iterator[SeenMistake]:
        touched = ""
        for thing in self.sight.things:
            key, _, option = thing.id.partition("=")
            if thing.focus and thing.id in PAGES and not self._leads_somewhere(thing.id):
                yield self._wrong_turn(thing.id)
            if (key := thing.where or key) not in SETTINGS or not (thing.where or thing.focus):
                continue
            touched, shown, wanted = key, "".join(thing.qualities), self.wanted(key)
            if key not in self.goal and self.saved.get(key, wanted) == wanted:
                yield self._stray(key, "touch")
            elif option and (thing.focus or shown) and option not in (wanted, self.saved.get(key)):
                yield SeenMistake("wrong_value", "value", key)
            elif (
                (thing.id == "field" or thing in self._held)
                and shown != self.saved.get(key)
                and not wanted.startswith(shown)
            ):
                yield SeenMistake("wrong_value", "typo" if thing.id == "field" else "value", key)
        if self._astray:
            yield self._wrong_turn(self._astray)
        for key in self._spoiled():
            if key != touched:
                yield (
                    SeenMistake("wrong_value", "saved", key)
                    if key in self.goal
                    else self._stray(key, "changed")
                )

    def _spoiled(self) -> list[str]:
        return [key for key, value in self.saved.items() if value not in (self.first[key], self.wanted(key))]

    def _leads_somewhere(self, page: str) -> bool:
        return any(page in possible_route(SETTINGS[key].page) for key in (*self.goal, *self._spoiled()))

    def _wrong_turn(self, page: str) -> SeenMistake:
        pending = [key for key, value in self.goal.items() if self.saved.get(key) != value] or list(self.goal)
        app = app_of(page)
        if app and (meant := [key for key in pending if app_of(SETTINGS[key].page) not in ("", app)]):
            return SeenMistake("wrong_target", "app", meant[0], app)
        return SeenMistake("wrong_page", "page", pending[0], page)

    def _stray(self, key: str, line: str) -> SeenMistake:
        if key not in self.twins:
            return SeenMistake("extra_write", line, key)
        if line == "touch" and SETTINGS[key].page != SETTINGS[self.twins[key]].page:
            return SeenMistake("wrong_target", "app", self.twins[key], app_of(SETTINGS[key].page))
        return SeenMistake("wrong_target", "twin" if line == "touch" else line, key)
