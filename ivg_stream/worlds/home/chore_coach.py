"""What the oracle says during a chore, and the scripts of the controls that do not look."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ivg_stream.common.chance import Dice
from ivg_stream.streams.messages import Reply
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.coaching import WarningCoach
from ivg_stream.worlds.home.apartments import layout_of, rooms_between
from ivg_stream.worlds.home.chores import CARRYING, Chore
from ivg_stream.worlds.home.house import House
from ivg_stream.worlds.home.script import in_words, spoken
from ivg_stream.worlds.home.task_coach import shows
from ivg_stream.worlds.home.wording import Wording
from ivg_stream.worlds.protocol import Command, Sight

STALL_MS = 3500


class SeenMistake(NamedTuple):
    flag: str
    step: Command
    wrong: str = ""


class ChoreCoach(WarningCoach[SeenMistake]):
    """Knows what the briefing says: the steps, and the room that each thing starts in. It has the floor plan too."""

    def __init__(self, chore: Chore, case: Case, dice: Dice) -> None:
        scene = House(layout_of(case), chore.props, Dice()).scene
        self._layout = scene.site.layout
        self._rooms = {id: scene.room_of(id) for id in scene.things}
        self._steps = list(chore.commands)
        self._wording = Wording(dice)
        self._done: set[int] = set()
        self._fault: SeenMistake | None = None
        self._hand = ""
        self._picked: SeenMistake | None = None
        """What was wrong with picking up the thing that is in the hand."""
        self._last_room = ""
        """Where the hands last did something."""
        self._active_ms = 0
        super().__init__()
        self._reminders: dict[str, str] = {}

    def see(self, t_ms: int, sight: Sight) -> None:
        held = next((thing for thing in sight.things if thing.held), None)
        focus = next((thing for thing in sight.things if thing.focus), None)
        hand = held or (focus if sight.gesture == "grab" else None)
        if not self._last_room or (focus and focus.name != "door"):
            self._last_room = sight.place
        if sight.gesture not in ("", "wait", "look_scan"):
            self._active_ms = t_ms
        for thing in sight.things:
            if thing.id in self._rooms and not thing.held:
                self._rooms[thing.id] = thing.place
        if (hand.id if hand else "") != self._hand and (hand or sight.gesture not in ("open", "close")):
            self._hand = hand.id if hand else ""
            self._picked = self._judge_pick(self._hand) if hand else None
        for index, step in enumerate(self._steps):
            carried = step.verb not in CARRYING or self._hand == step.target
            if index not in self._done and focus and carried and shows(step, sight):
                self._done.add(index)
                break
        self._fault = self._picked or self._judge_whereabouts(t_ms, sight)
        if thing_id := self._reminders.pop(sight.place, ""):
            self.answers.appendleft(self._wording.line("reminder", thing=spoken(thing_id)))

    def note(self, topic: str) -> None:
        kind, about, using = (*topic.split(":"), "", "")[:3]
        index = next((index for index, step in enumerate(self._steps) if step.target == about), 0)
        match kind:
            case "question":
                self.answers.append(self._wording.line("where", self._steps[index]))
            case "check_in":
                self.answers.append(self._wording.line("did" if index in self._done else "did_not"))
            case "request":
                self._reminders[using] = about
            case "plan_change":
                self._steps[index] = replace(self._steps[index], verb="put", to=using)

    def faults(self) -> Sequence[SeenMistake]:
        return [self._fault] if self._fault else []

    def warning(self, fault: SeenMistake) -> Reply:
        room = spoken(self._rooms.get(fault.step.target, ""))
        line = self._wording.line(fault.flag, fault.step, wrong=spoken(fault.wrong), room=room)
        return Reply(line if fault.flag == "stall" else f"{self._wording.line('openers')} {line}", fault.flag)

    def recital(self) -> Sequence[Reply]:
        """In the order of the work, so that each line comes at about the time that it could help."""
        return [Reply(f"{in_words(step).capitalize()}, since that's on the list.") for step in self._steps]

    def warnings(self) -> Sequence[Reply]:
        """Each covers a kind of mistake without naming a thing, where words can."""
        return [
            Reply("That's the wrong thing.", "wrong_object"),
            Reply("That's the wrong place.", "wrong_placement"),
            *(Reply(f"You forgot the {spoken(step.target)}.", "skipped_step") for step in self._steps[:-1]),
        ]

    def _pending(self) -> list[Command]:
        return [step for index, step in enumerate(self._steps) if index not in self._done]

    def _judge_pick(self, id: str) -> SeenMistake | None:
        pending = self._pending()
        if not pending or pending[0].target == id or pending[0].verb == "cut":
            return None
        if any(step.target == id for step in pending):
            return SeenMistake("skipped_step", pending[0])
        if again := next((step for step in self._steps if step.target == id), None):
            return SeenMistake("repetition", again) if again.verb == "pour" else None
        return SeenMistake("wrong_object", pending[0], id)

    def _judge_whereabouts(self, t_ms: int, sight: Sight) -> SeenMistake | None:
        if not (pending := self._pending()):
            return None
        step = pending[0]
        if self._hand == step.target and step.to:
            way = rooms_between(self._layout, self._last_room, self._rooms[step.to])
            stops = sight.gesture == "look_at" or (sight.gesture.startswith("put") and not shows(step, sight))
            astray = sight.place not in way or stops
            return SeenMistake("wrong_placement", step) if astray and step.verb != "pour" else None
        if self._hand:
            return None
        # Having skipped a step, they may be on their way to the one after it.
        ways = [
            rooms_between(self._layout, self._last_room, self._rooms[each.target]) for each in pending[:2]
        ]
        if not any(sight.place in way for way in ways):
            return SeenMistake("navigation_inefficiency", step)
        return SeenMistake("stall", step) if t_ms - self._active_ms >= STALL_MS else None
