"""The kitchen's registration."""

from pathlib import Path

from ivg_stream.common.chance import Dice
from ivg_stream.streams.messages import Briefing
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.generating import case_id, random_layout
from ivg_stream.worlds.kitchen.coach import KitchenCoach
from ivg_stream.worlds.kitchen.lexicon import LEXICON
from ivg_stream.worlds.kitchen.recipes import recipe_of, recipes
from ivg_stream.worlds.kitchen.schedules import make_schedule
from ivg_stream.worlds.kitchen.world import FLAGS, KitchenWorld
from ivg_stream.worlds.protocol import Coach, Split, World, WorldKind


class Kitchen(WorldKind):
    name = "kitchen"
    lexicon = LEXICON
    mistake_kinds = FLAGS
    suites = {"kitchen": Path(__file__).with_name("suite.yaml")}  # noqa: RUF012

    def build(self, case: Case, dice: Dice, clean: bool = False) -> World:
        return KitchenWorld(case, dice, clean)

    def coach(self, case: Case, briefing: Briefing, dice: Dice) -> Coach:
        return KitchenCoach(recipe_of(case).ticket, dice)

    def generate(self, dice: Dice, split: Split) -> Case:
        task = dice.pick(list(recipes()), "task")
        events = make_schedule(recipes()[task], dice.stream("schedule"))
        return Case(case_id(task, dice), self.name, task, random_layout(dice, split), events)


KITCHEN = Kitchen()
