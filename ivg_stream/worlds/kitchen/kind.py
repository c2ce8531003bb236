"""The kitchen's registration."""

from pathlib import Path

from msgspec.structs import replace

from ivg_stream.common.chance import Dice
from ivg_stream.streams.messages import Briefing
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.generating import case_id, random_layout
from ivg_stream.worlds.kitchen.coach import KitchenCoach
from ivg_stream.worlds.kitchen.lexicon import LEXICON
from ivg_stream.worlds.kitchen.recipes import recipe_of, recipes
from ivg_stream.worlds.kitchen.schedules import make_schedule, reseasoned
from ivg_stream.worlds.kitchen.world import FLAGS, KitchenWorld
from ivg_stream.worlds.protocol import Coach, Split, World, WorldKind


class Kitchen(WorldKind):
    name = "kitchen"
    lexicon = LEXICON
    mistake_kinds = FLAGS
    suites = {  # noqa: RUF012
        "kitchen": Path(__file__).with_name("suite.yaml"),
        "kitchen-hard": Path(__file__).with_name("hard.yaml"),
    }

    def build(self, case: Case, dice: Dice, clean: bool = False) -> World:
        return KitchenWorld(case, dice, clean)

    def coach(self, case: Case, briefing: Briefing, dice: Dice) -> Coach:
        return KitchenCoach(recipe_of(case), dice)

    def generate(self, dice: Dice, split: Split) -> Case:
        task = dice.pick([name for name, recipe in recipes().items() if not recipe.rush], "task")
        return self.vary(Case(task, self.name, task), dice, split)

    def vary(self, case: Case, dice: Dice, split: Split) -> Case:
        recipe, layout = recipe_of(case), random_layout(dice, split)
        if recipe.rush:
            settings = {"ticket": reseasoned(recipe, dice.stream("order")), "rush": True}
            case = replace(case, camera="head", settings=settings)
            layout = layout.replace("random", "stocked")
        events = make_schedule(recipe_of(case), dice.stream("schedule"))
        return replace(case, id=case_id(case.task, dice), layout=layout, events=events)


KITCHEN = Kitchen()
