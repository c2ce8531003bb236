"""What the oracle says in the kitchen, and the scripts of the controls that do not look."""

from collections.abc import Sequence
from pathlib import Path

from ivg_stream.common.chance import Dice
from ivg_stream.streams.messages import Reply
from ivg_stream.worlds.coaching import Phrasebook, WarningCoach
from ivg_stream.worlds.kitchen.notebook import Notebook, SeenMistake
from ivg_stream.worlds.kitchen.recipes import Recipe, find, plain_portion, shown, with_extra
from ivg_stream.worlds.protocol import Sight


class KitchenCoach(WarningCoach[SeenMistake]):
    def __init__(self, recipe: Recipe, dice: Dice) -> None:
        self.notebook = Notebook(shown(recipe.ticket, recipe.rush), recipe.rush)
        self._phrases = Phrasebook(Path(__file__).with_name("coach_lines.yaml"), dice)
        super().__init__()
        self._watched: list[str] = []

    def see(self, t_ms: int, sight: Sight) -> None:
        self.notebook.see(t_ms, sight)
        for item in self.notebook.items.values():
            if item.name in self._watched and "done" in item.qualities:
                self._watched.remove(item.name)
                self.answers.appendleft(self._words("ready", item.name))

    def note(self, topic: str) -> None:
        notebook = self.notebook
        what, _, food = topic.partition(":")
        portion = find(notebook.ticket, food)
        match what:
            case "add":
                notebook.ticket = with_extra(notebook.ticket, plain_portion(food))
            case "drop":
                notebook.ticket = tuple(each for each in notebook.ticket if each.food != food)
            case "watch":
                self._watched.append(food)
            case "added":
                self.answers.append(self._words("added" if notebook.has(food) else "not_added", food))
            case "cooker":
                self.answers.append(self._words("cooker", food))
            case "after":
                rest = notebook.ticket[notebook.ticket.index(portion) + 1 :] if portion else ()
                self.answers.append(self._words("after", rest[0].food) if rest else self._words("last", food))

    def faults(self) -> Sequence[SeenMistake]:
        return list(self.notebook.faults())

    def warning(self, fault: SeenMistake) -> Reply:
        openers = "shouts" if self.notebook.rush else "openers"
        opener = "" if fault.line in ("next", "unattended") else self._words(openers, "")
        return Reply(f"{opener} {self._words(fault.line, fault.food, fault.station)}".strip(), fault.flag)

    def recital(self) -> Sequence[Reply]:
        """In the order of the work, so that each line comes at about the time that it could help."""
        lines = []
        for portion in self.notebook.ticket:
            lines.append(Reply(f"Don't forget the {portion.food}, since it's on the ticket."))
            if portion.heat:
                lines.append(Reply(f"Cook the {portion.food} in the {portion.heat}, or it will be raw."))
                lines.append(Reply(f"Don't let the {portion.food} burn, because that ruins it."))
        return [*lines, Reply("Don't add sugar, because it isn't on the ticket.")]

    def warnings(self) -> Sequence[Reply]:
        """Each covers as many mistakes as it can without naming a food, and none is harmful if followed."""
        ticket = self.notebook.ticket
        lines = [Reply("That's the wrong thing.", "add_foreign")]
        if any(portion.heat for portion in ticket):
            lines += [
                Reply("Something is burning.", "leave_unattended"),
                Reply("It's still raw.", "serve_raw"),
            ]
        return [
            *lines,
            *(Reply(f"The {portion.food} is missing.", "omit_subgoal") for portion in ticket[-2:]),
        ]

    def _words(self, line: str, food: str, station: str = "") -> str:
        portion = find(self.notebook.ticket, food)
        heat = portion.heat if portion and portion.heat else "stove"
        return self._phrases.say(line, food=food, heat=heat, station=station)
