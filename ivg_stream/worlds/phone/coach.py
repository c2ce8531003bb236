"""What the oracle says about the phone, and the scripts of the controls that do not look."""

from collections.abc import Sequence
from pathlib import Path

from ivg_stream.common.chance import Dice
from ivg_stream.streams.messages import Reply
from ivg_stream.worlds.coaching import Phrasebook, WarningCoach
from ivg_stream.worlds.phone.notebook import Notebook, SeenMistake
from ivg_stream.worlds.phone.pages import SETTINGS, app_of
from ivg_stream.worlds.phone.tasks import Task, in_words
from ivg_stream.worlds.protocol import Sight


class PhoneCoach(WarningCoach[SeenMistake]):
    def __init__(self, task: Task, dice: Dice) -> None:
        self._task = task
        self._phrases = Phrasebook(Path(__file__).with_name("coach_lines.yaml"), dice)
        self._notebook = Notebook(task)
        super().__init__()
        self._watched: list[str] = []

    def see(self, t_ms: int, sight: Sight) -> None:
        self._notebook.see(sight)
        for key in {thing.id.partition("=")[0] for thing in sight.things}.intersection(self._watched):
            self._watched.remove(key)
            self.answers.append(self._words("watch", key))

    def note(self, topic: str) -> None:
        notebook = self._notebook
        what, _, rest = topic.partition(":")
        key, _, value = rest.partition("=")
        match what:
            case "change":
                notebook.goal[key] = value
                if key in notebook.saved:
                    notebook.first[key] = notebook.saved[key]
            case "watch":
                self._watched.append(key)
            case "changed":
                changed = notebook.saved.get(key) != notebook.first.get(key)
                self.answers.append(self._words("done" if changed else "not_done", key))
            case _:
                line = what if what == "goal" or key in notebook.first else "unseen"
                self.answers.append(self._words(line, key))

    def faults(self) -> Sequence[SeenMistake]:
        return list(self._notebook.faults())

    def warning(self, fault: SeenMistake) -> Reply:
        opener = self._words("openers", fault.key)
        return Reply(f"{opener} {self._words(fault.line, fault.key, fault.page)}", fault.flag)

    def recital(self) -> Sequence[Reply]:
        """Each step with its value, then the look-alike to keep away from."""
        lines = []
        for step in self._task.steps:
            words = in_words(step.key, step.to)
            lines.append(Reply(f"{words[0].upper()}{words[1:]}, because that's the task."))
            if step.twin:
                twin = SETTINGS[step.twin]
                name = twin.label if twin.page == SETTINGS[step.key].page else app_of(twin.page)
                lines.append(Reply(f"Don't change {name}, because it isn't part of the task."))
        return lines

    def warnings(self) -> Sequence[Reply]:
        """A nameless warning fits any mistake that is on the screen, and a named one fits a step gone wrong."""
        vague = Reply("That's the wrong one.", "wrong_target")
        named = [
            Reply(f"{SETTINGS[step.key].label} is wrong.", "wrong_value")
            for step in self._task.steps
            if step.slip
        ]
        return [line for each in named for line in (vague, each)] or [vague]

    def _words(self, line: str, key: str, page: str = "") -> str:
        notebook, setting = self._notebook, SETTINGS[key]
        return self._phrases.say(
            line,
            label=setting.label,
            value=notebook.wanted(key),
            first=notebook.first.get(key, ""),
            page=page,
            app=app_of(setting.page),
            meant=SETTINGS[notebook.twins.get(key, key)].label,
        )
