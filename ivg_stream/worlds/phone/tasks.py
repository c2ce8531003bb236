"""What the user sets out to do, and what they believe is still wanted."""

from pathlib import Path

from msgspec import Struct

from ivg_stream.common.errors import InputError
from ivg_stream.common.files import read_yaml
from ivg_stream.common.text import unknown
from ivg_stream.worlds.phone.pages import SETTINGS, Layout, app_of


class SettingChange(Struct, frozen=True, forbid_unknown_fields=True, rename={"key": "set"}):
    key: str
    to: str
    slip: str = ""
    twin: str = ""


class Task(Struct, frozen=True, forbid_unknown_fields=True):
    aim: str
    steps: tuple[SettingChange, ...]

    def step(self, name: str) -> SettingChange:
        """By its label or its key."""
        for step in self.steps:
            if name in (step.key, SETTINGS[step.key].label):
                return step
        raise InputError(unknown("step", name, [SETTINGS[step.key].label for step in self.steps]))

    def first_values(self, layout: Layout) -> dict[str, str]:
        """No switch of the task starts out right, and nor does its twin."""
        values = dict(layout.values)
        for step in self.steps:
            if SETTINGS[step.key].kind == "switch":
                values |= dict.fromkeys(filter(None, (step.key, step.twin)), flipped(step.to))
        return values


TASKS = read_yaml(Path(__file__).with_name("tasks.yaml"), dict[str, Task])


def task_named(name: str) -> Task:
    if name not in TASKS:
        raise InputError(unknown("task", name, TASKS))
    return TASKS[name]


def flipped(value: str) -> str:
    return "off" if value == "on" else "on"


def title_of(key: str) -> str:
    """The label, with its app if it has one."""
    setting = SETTINGS[key]
    app = app_of(setting.page)
    return f"{setting.label} for {app}" if app else setting.label


def in_words(key: str, value: str) -> str:
    match SETTINGS[key].kind:
        case "switch":
            return f"turn {value} {title_of(key)}"
        case "password":
            return f'join {title_of(key)} with the password "{value}"'
        case "text":
            return f'set {title_of(key)} to "{value}"'
        case _:
            return f"set {title_of(key)} to {value}"


class Beliefs:
    """The values that the user means the phone to end with."""

    def __init__(self, task: Task, first: dict[str, str]) -> None:
        self.first = first
        self.goal = {step.key: step.to for step in task.steps}
        self.mistaken: dict[str, str] = {}
        self.advised: dict[str, str] = {}
        self.stand_ins: dict[str, str] = {}
        """Each setting that is changed in error, with the step whose turn it takes."""

    def wanted(self, key: str) -> str:
        return next(each[key] for each in (self.advised, self.mistaken, self.goal, self.first) if key in each)

    def to_change(self, values: dict[str, str]) -> list[str]:
        """In the order of the work: repairs, then the steps."""
        planned = [
            key
            for step in self.goal
            for key in (*(k for k, at in self.stand_ins.items() if at == step), step)
        ]
        repairs = [key for key, value in values.items() if value != self.first[key] and key not in planned]
        keys = dict.fromkeys([*repairs, *self.advised, *planned])
        return [key for key in keys if values[key] != self.wanted(key)]

    def forget(self, *keys: str) -> None:
        for key in keys:
            for table in (self.mistaken, self.advised, self.stand_ins):
                table.pop(key, None)
