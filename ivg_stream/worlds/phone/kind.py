"""The phone's registration."""

from pathlib import Path

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.streams.messages import Briefing
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.generating import case_id
from ivg_stream.worlds.phone.coach import PhoneCoach
from ivg_stream.worlds.phone.lexicon import LEXICON
from ivg_stream.worlds.phone.schedules import make_schedule
from ivg_stream.worlds.phone.screen import HEIGHT, WIDTH
from ivg_stream.worlds.phone.tasks import TASKS, task_named
from ivg_stream.worlds.phone.world import FLAGS, PhoneWorld
from ivg_stream.worlds.protocol import Coach, Split, World, WorldKind

LAYOUT_NUMBERS = {"train": range(100, 900), "validation": range(900, 1000), "test": range(1000, 1100)}
"""No split shares a layout with another, and the suite's are all below 100."""


class Phone(WorldKind):
    name = "phone"
    lexicon = LEXICON
    mistake_kinds = FLAGS
    suites = {"phone": Path(__file__).with_name("suite.yaml")}  # noqa: RUF012
    frame_size = (WIDTH, HEIGHT)

    def build(self, case: Case, dice: Dice, clean: bool = False) -> World:
        if case.camera == "head":
            raise InputError("the phone's frames are of its screen, so it has no head camera")
        return PhoneWorld(case, dice, clean)

    def coach(self, case: Case, briefing: Briefing, dice: Dice) -> Coach:
        return PhoneCoach(task_named(case.task), dice)

    def generate(self, dice: Dice, split: Split) -> Case:
        task, number = dice.pick(list(TASKS), "task"), dice.pick(LAYOUT_NUMBERS[split], "layout")
        events = make_schedule(TASKS[task], dice.stream("schedule"))
        return Case(case_id(task, dice), self.name, task, f"phone-{number}", events)


PHONE = Phone()
