"""How the oracle learns an answer: it rules out every plot that what it sees contradicts."""

from collections import defaultdict
from functools import lru_cache

from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.home.catalogue import CATALOGUE
from ivg_stream.worlds.home.files import text_of
from ivg_stream.worlds.home.tasks import Plot, load_task, task_of
from ivg_stream.worlds.protocol import Sight

Key = tuple[str, str]
"""A thing's id, and `where`, `text` or a state. With no id, a verb: what it was done to, in turn."""
Story = dict[Key, tuple[str, ...]]
"""For each key, the values that it takes, in order."""
_TOGGLES = {
    "open": ("open", "yes"),
    "close": ("open", ""),
    "turn_on": ("running", "yes"),
    "turn_off": ("running", ""),
}
_TRACELESS = ("pour", "wipe", "stir")
_STATES = ("open", "running", "dirty", "watered", "filled", "soapy", "cut")


def _story(plot: Plot) -> Story:
    """What can be seen of a plot while the user acts by themselves."""
    story: dict[Key, list[str]] = defaultdict(lambda: [""])
    kinds = {prop.id: CATALOGUE.kinds[prop.kind] for prop in plot.props if prop.parent}

    def becomes(id: str, aspect: str, value: str) -> None:
        if story[id, aspect][-1] != value:
            story[id, aspect].append(value)

    def reach_into(id: str) -> None:
        kind = kinds.get(id) or CATALOGUE.kinds.get(id)
        if kind and "open" in kind.can and not story[id, "open"][-1]:
            story[id, "open"] += ["yes", ""]
        if id in kinds and (parent := story[id, "where"][-1]):
            reach_into(parent)

    for prop in plot.props:
        story[prop.id, "text"] = [prop.text]
        story.update({(prop.id, state): ["yes"] for state in prop.states})
        if prop.parent:
            story[prop.id, "where"] = [prop.parent]
    for step in (*plot.prologue, *plot.routine, *(step for step in plot.solution if step.verb == "news")):
        if step.verb in _TRACELESS:
            becomes("", step.verb, " ".join((step.target, step.to)).strip())
        if step.verb in _TOGGLES:
            becomes(step.target, *_TOGGLES[step.verb])
        elif step.verb == "news":
            becomes(step.target, "text", step.value)
        elif step.verb in ("wipe", "cut"):
            becomes(step.target, *(("dirty", "") if step.verb == "wipe" else ("cut", "yes")))
        elif step.verb in ("grab", "put", "put_inside", "attach", "pour") and step.target in kinds:
            origin = story[step.target, "where"][-1]
            reach_into(origin)
            becomes(step.target, "where", "")
            reach_into(step.to)
            becomes(step.target, "where", origin if step.verb == "pour" else step.to)
            if step.verb == "pour":
                becomes(step.to, kinds[step.target].pours, "yes")
    return {key: tuple(values) for key, values in story.items()}


def _consulted(plot: Plot) -> set[str]:
    """The writing that the user reads, or pours by."""
    used = {step.target for step in (*plot.prologue, *plot.routine) if step.verb in ("read", "pour")}
    return {prop.id for prop in plot.props if prop.text and prop.id in used}


@lru_cache(maxsize=64)
def _stories(task: str, text: str | None) -> dict[Key, dict[tuple[str, ...], frozenset[int]]]:
    """For each key on which plots differ, the plots that tell each version of it."""
    stories = [_story(plot) for plot in load_task(task, text)[1]]
    versions: dict[Key, dict[tuple[str, ...], set[int]]] = {}
    for key in {key for story in stories for key in story}:
        versions[key] = defaultdict(set)
        for index, story in enumerate(stories):
            versions[key][story.get(key, () if key[1] == "where" else ("",))].add(index)
    return {
        key: {values: frozenset(plots) for values, plots in told.items()}
        for key, told in versions.items()
        if len(told) > 1
    }


class Evidence:
    """Knows how the task is written, and nothing of the draw."""

    def __init__(self, case: Case) -> None:
        self._plots = task_of(case)[1]
        self._versions = _stories(case.task, text_of(case, case.task))
        self._possible = frozenset(range(len(self._plots)))
        self._seen: dict[Key, list[str]] = defaultdict(list)
        self._rows = {prop.id: self._plots[0].row_of(prop.id) for prop in self._plots[0].props if prop.rank}
        self._unread = set.intersection(*map(_consulted, self._plots))
        self.watching = True
        """False once the user acts on advice: from then on, only writing is evidence."""

    @property
    def plots(self) -> list[Plot]:
        return [self._plots[index] for index in sorted(self._possible)]

    @property
    def has_read_enough(self) -> bool:
        """Writing that is the same under every draw rules nothing out, but a model must still be able to read it."""
        return not self._unread

    def see(self, sight: Sight) -> None:
        shown = {each.id for each in sight.things}
        things = [each for each in sight.things if self._can_count_to({each.id, each.where}, shown)]
        worked_on = [each.id for each in things if each.focus]
        if self.watching and sight.gesture in _TRACELESS and worked_on:
            poured = [each.id for each in sight.things if each.held and sight.gesture == "pour"]
            if poured or sight.gesture != "pour":
                self._note(("", sight.gesture), " ".join(poured + worked_on))
        for thing in things:
            if thing.text:
                self._unread.discard(thing.id)
                self._note((thing.id, "text"), thing.text)
            if self.watching:
                self._note((thing.id, "where"), thing.where)
                for state in _STATES:
                    self._note((thing.id, state), "yes" * (state in thing.qualities))

    def hear_request(self, words: str) -> None:
        self._possible &= {
            index for index, plot in enumerate(self._plots) if plot.request == words
        } or self._possible

    def _can_count_to(self, ids: set[str], shown: set[str]) -> bool:
        """Things that look the same are told apart only in a frame that shows their row from one end."""
        places = [(self._rows[id], self._rows[id].index(id)) for id in ids & self._rows.keys()]
        return all(shown.issuperset(row[: at + 1]) or shown.issuperset(row[at:]) for row, at in places)

    def _note(self, key: Key, value: str) -> None:
        if key not in self._versions or self._seen[key][-1:] == [value]:
            return
        seen = self._seen[key]
        seen.append(value)
        fitting = [plots for values, plots in self._versions[key].items() if _in_order(seen, values)]
        self._possible = self._possible & frozenset().union(*fitting) or self._possible


def _in_order(seen: list[str], values: tuple[str, ...]) -> bool:
    rest = iter(values)
    return all(value in rest for value in seen)
