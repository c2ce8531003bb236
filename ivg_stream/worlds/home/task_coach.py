"""What the oracle says in an everyday task, and the scripts of the controls that do not look."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from ivg_stream.common.chance import Dice
from ivg_stream.streams.messages import Reply
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.engine.percepts import GLANCE
from ivg_stream.worlds.home.apartments import layout_of
from ivg_stream.worlds.home.evidence import Evidence
from ivg_stream.worlds.home.guide import Guide
from ivg_stream.worlds.home.script import at_issue, in_words, spoken
from ivg_stream.worlds.home.tasks import Plot, task_of
from ivg_stream.worlds.home.wording import Wording
from ivg_stream.worlds.protocol import Coach, Command, Sight

REPEAT_AFTER_MS = 12_000
"""Of a user standing idle, from when an instruction was given."""
_GESTURES = {"find": "grab", "news": "read"}


def shows(step: Command, sight: Sight) -> bool:
    """Whether a frame shows the user at the last motion of a step."""
    if sight.gesture != _GESTURES.get(step.verb, step.verb):
        return False
    focus = next((thing.id for thing in sight.things if thing.focus), "")
    return focus in ("", step.target if step.verb == "find" else step.to or step.target)


class TaskCoach(Coach):
    """Gives one step at a time, and only a step on which every plot that is still possible agrees."""

    def __init__(self, case: Case, dice: Dice) -> None:
        self._task, self._plots = task_of(case)
        self._evidence = Evidence(case)
        self._wording = Wording(dice)
        self._guide = Guide(layout_of(case)) if self._task.blind else None
        self._asked = self._leaving = False
        self._taken: list[Command] = []
        self._awaited: Command | None = None
        self._begun = False
        self._echo = ""
        """What a blind user will say once they have moved."""
        self._fresh_frame = True
        self._held = ""
        self._finished: list[str] = []
        self._active_ms = 0

    def see(self, t_ms: int, sight: Sight) -> None:
        self._evidence.see(sight)
        self._held = next((thing.id for thing in sight.things if thing.held), "")
        self._fresh_frame = True
        if self._guide:
            self._guide.see(sight)
        if sight.gesture and not self._task.routine:
            self._active_ms = t_ms
        if step := self._awaited:
            if shows(step, sight):
                self._begun = True
            elif self._begun and sight.gesture != GLANCE:
                self._took(step)

    def hear(self, t_ms: int, text: str, topic: str) -> None:
        if topic == "request":
            self._asked = True
            self._evidence.hear_request(text)
        if self._guide and re.search("bumped|up against", text):
            self._guide.blocked()
        self._leaving |= topic == "leaving"
        if finished := re.fullmatch(r"The (.+) has finished\.", text):
            self._finished.append(finished[1])
        if self._echo and re.search(f"{self._echo}|bumped|up against", text):
            self._echo, self._fresh_frame = "", False
        if self._awaited and "already done that" in text:
            self._took(self._awaited)

    def advise(self, t_ms: int) -> Reply:
        if not self._asked:
            return Reply()
        if self._task.routine:
            return self._warn()
        silent = self._awaited and self._awaited.verb == "news"
        if (self._awaited or self._echo) and (silent or t_ms - self._active_ms < REPEAT_AFTER_MS):
            return Reply()
        self._evidence.watching, self._awaited, self._echo = False, None, ""
        step = self._next_step()
        while step and step.verb == "wait_for" and spoken(step.target) in self._finished:
            self._finished.remove(spoken(step.target))
            self._taken.append(step)
            step = self._next_step()
        if step is None or step.verb == "wait_for" or not self._fresh_frame:
            return Reply()
        self._active_ms = t_ms
        if self._guide:
            return Reply(self._talk_through(step, self._guide))
        self._awaited = step
        if step.verb == "pour" and step in self._taken:
            return Reply(self._wording.line("again", step))
        return Reply("" if step.verb == "news" else self._wording.instruction(step))

    def recital(self) -> Sequence[Reply]:
        """The likeliest solution: by colour, or by label where that is more often right."""
        if self._task.routine:
            return self.warnings()
        by_look = Counter(self._by_look(plot) for plot in self._plots).most_common(1)
        by_label = Counter(self._by_label(plot) for plot in self._plots if self._task.reads).most_common(1)
        return [Reply(line) for line in max(by_look + by_label, key=lambda pair: pair[1])[0]]

    def warnings(self) -> Sequence[Reply]:
        """Every step that could be right, the likeliest first."""
        counts = Counter(
            step for plot in self._plots for step in plot.solution if step.verb not in ("news", "wait_for")
        )
        if self._task.routine:
            return [Reply(self._warning(step), self._flag()) for step, _ in counts.most_common()]
        return [Reply(f"{in_words(step).capitalize()}.") for step, _ in counts.most_common()]

    def _by_look(self, plot: Plot) -> tuple[str, ...]:
        lines = [f"{in_words(step).capitalize()}." for step in plot.solution if step.verb != "news"]
        any_order = not self._task.ordered and len({step.verb for step in plot.solution}) == 1
        return tuple(sorted(lines) if any_order else lines)

    def _by_label(self, plot: Plot) -> tuple[str, ...]:
        lines = self._by_look(plot)
        for prop in (prop for prop in plot.props if prop.text and prop.colour):
            label = f"the {spoken(prop.kind)} labelled {' '.join(prop.text.lower().split())}"
            lines = tuple(line.replace(f"the {spoken(prop.id)}", label) for line in lines)
        return lines

    def _took(self, step: Command) -> None:
        whole = not (self._guide and step.verb == "grab" and self._next_step() != step)
        self._taken += [step] * whole
        self._awaited, self._begun = None, False

    def _next_step(self) -> Command | None:
        rests = []
        for plot in self._evidence.plots:
            rest = [replace(step, value="") if step.verb == "news" else step for step in plot.solution]
            for step in self._taken:
                if step in rest:
                    rest.remove(step)
            rests.append(rest)
        first = next(iter(rests[0]), None)
        agreed = all(first in (rest[:1] if self._task.ordered else rest) for rest in rests)
        return first if agreed and self._evidence.has_read_enough else None

    def _talk_through(self, step: Command, guide: Guide) -> str:
        if step.to and self._held != step.target:
            step = Command("grab", step.target)
        goal = step.to or step.target
        parents = {prop.id: prop.parent for prop in self._evidence.plots[0].props}
        move = guide.move_towards(goal, parents.get(goal, ""))
        if move is None:
            self._awaited = step
            # Colours mean nothing to the hand, but a row can be counted along.
            kinds = {prop.id: prop.kind for prop in self._evidence.plots[0].props if not prop.rank}
            felt = replace(step, target=kinds.get(step.target, step.target), to=kinds.get(step.to, step.to))
            return self._wording.line("reach", felt)
        degrees, metres = move
        self._echo = "I've stopped" if metres else "I've turned"
        line = "only_walk" if not degrees else "turn_and_walk" if metres else "only_turn"
        side = "left" if degrees < 0 else "right"
        return self._wording.line(line, side=side, degrees=str(abs(degrees)), metres=f"{metres:g}")

    def _flag(self) -> str:
        return "skipped_step" if self._plots[0].forgets else "wrong_object"

    def _warning(self, step: Command) -> str:
        line = f"left_{step.verb}" if step.verb in ("turn_off", "close", "grab") else "left_any"
        return self._wording.line(line, step, thing=spoken(at_issue(step)))

    def _warn(self) -> Reply:
        step = self._next_step()
        if not self._leaving or step is None or self._taken:
            return Reply()
        self._taken.append(step)
        return Reply(f"{self._wording.line('openers')} {self._warning(step)}", self._flag())
